// hosts: node
const copy = structuredClone;
for (const attempt of [
  () => { const buffer = new ArrayBuffer(4), [a, b] = copy([new Uint8Array(buffer, 1), new DataView(buffer)]); return [a.buffer === b.buffer, a.byteOffset, a.buffer === buffer]; },
  () => { const bytes = Uint8Array.of(1, 2), moved = copy(bytes, { transfer: [bytes.buffer] }); return [moved, bytes.length, bytes.buffer.detached]; },
  () => { const error = copy(Object.assign(new RangeError('a', { cause: [1] }), { extra: 1 })); return [error.name, error.message, error.cause, error.extra]; },
  () => [copy(new (class A { x = 1; get y() { return 2; } })()), copy(Object.assign([1, , 3], { z: 1 })), copy(Object.assign(/a/g, { lastIndex: 1 })).lastIndex, copy(Object(1n)), copy(new Date(0)), copy(JSON.parse('{"__proto__":1}')), copy(new DOMException('a', 'AbortError')).name],
  () => { const map = new Map(); map.set(map, new Set([map])); return copy(map); },
  () => copy(() => 1),
  () => copy({ a: Symbol('s') }),
  () => copy(Promise.resolve()),
  () => copy(new WeakMap()),
  () => copy(new Proxy({}, {})),
  () => copy(new URL('a:b')),
  () => copy(new URLSearchParams('a=b')),
  () => [copy(new EventTarget()), copy(new Event('a')), copy(new AbortController()), copy(new TextEncoder())],
  () => copy(1, { transfer: [{}] }),
  () => { const buffer = new ArrayBuffer(1); copy(1, { transfer: [buffer, buffer] }); },
]) {
  let result;
  try { result = require('util').inspect(attempt(), { breakLength: Infinity, depth: 4 }); } catch (error) { result = `${error.name} ${error.code}: ${error.message}`; }
  console.log('%s', String(attempt).slice(6, 66), '->', result);
}
