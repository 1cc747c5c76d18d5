// hosts: node
const util = require('util'), { types, inspect, format, isDeepStrictEqual: same } = util;
for (const attempt of [
  () => new WeakRef({ a: 1 }),
  () => [new Map(), new Map().keys(), new Set().values(), Promise.resolve(), { __proto__: Promise.prototype }, new Proxy([], {}), async () => {}, async function* () {}, (function* () {})(), new Error(), /a/, new Date(), Object(1n), new DataView(new ArrayBuffer()), Buffer.of(), new SharedArrayBuffer(), (function () { return arguments; })(), new WeakSet(), 1].map((value) => Object.keys(types).filter((name) => types[name](value)).sort().join()),
  () => Object.keys(types).length,
  () => util.promisify(1),
  () => { function f(a, b) {} f.extra = 1; const p = util.promisify(f); return [p.name, p.length, p.extra, util.promisify(p) === p, util.promisify(setTimeout) === require('timers/promises').setTimeout]; },
  () => util.promisify(Object.assign(() => {}, { [util.promisify.custom]: 1 })),
  () => { const f = util.callbackify(async function work(a) {}); return [f.name, f.length]; },
  () => util.callbackify(async () => {})(1),
  () => util.inherits(function () {}, {}),
  () => util.inherits(null, Object),
  () => { function A() {} util.inherits(A, Map); return [A.super_, A.prototype instanceof Map]; },
  () => [util.deprecate((a, b) => a + b, 'old', 'X')(1, 2), util.debuglog('none').enabled, util.toUSVString('\ud800'), util.isArray([])],
  () => [util.styleText('red', 'a'), util.styleText(['bold', 'bgBlueBright'], 'a', { validateStream: false }), util.styleText('red', 'a\x1b[39mb', { validateStream: false }), util.stripVTControlCharacters('\x1b[1;31ma\x1b[0m\x1b]8;;u\x07b')],
  () => [format('%s %d %i %f %j %%%c!', 1n, '0x10', 1.9, '1.5x', { a: 1 }, 'css', 'rest'), format('%s', { a: { b: 1 } }), format('%s %s', -0, Symbol('s')), format('%s', class A {}), format('%s', new Date(0)), format('%d', {}), format('%O', 'a'), format(1, '%s'), format('%s'), format(), format('%s', [1, [2]]), format('%s', null)],
  () => { const loop = {}; loop.loop = loop; return [format('%j', loop), format('%o', [1]), format('%o', function f(a) {}).length > 0]; },
  () => [util.formatWithOptions({ colors: true }, '%d', 1, 2, 'a'), util.formatWithOptions({ numericSeparator: true }, '%d %s', 12345, 12345n)],
  () => inspect([1234567.12345, -1000, 100, 1e21, 12345n], { numericSeparator: true }),
  () => inspect({ get a() { return 1; }, get b() { return { c: 1 }; }, set b(_) {}, set c(_) {} }, { getters: true }),
  () => [inspect(new Proxy({ a: 1 }, { get() {} }), { showProxy: true }), inspect(new Proxy(new Map([[1, 2]]), {})), inspect(new Proxy(function f() {}, {}))],
  () => [inspect({ a: { b: [1, 2] }, c: 'x'.repeat(90) }, { compact: true }), inspect({ a: [1] }, { compact: false }), inspect({ a: { b: { c: 1 } } }, { compact: 1 }), inspect(['a'.repeat(50), 'b'.repeat(50)], { compact: true })],
  () => [inspect({ b: 1, a: 2, c: 3 }, { sorted: (x, y) => y.localeCompare(x) }), inspect(new Set([3, 1]), { sorted: true }), inspect({ a: { b: {} } }, false, 0), inspect('abc', { maxStringLength: 1 }), inspect(new Map([[1, 1], [2, 2]]), { maxArrayLength: 1 })],
  () => inspect({ a: null, b: [undefined, , 's', 1n, Symbol('x')], 'c-d': /r/, [Symbol('k')]: new Date(0), f() {}, p: Promise.resolve(true), n: Object(1) }, { colors: true }),
  () => inspect({ [inspect.custom]: (depth, options, show) => `${depth} ${options.stylize('x', 'string')} ${options.mine} ${show([1], options)}` }, { colors: true, mine: 5 }),
  () => { inspect.defaultOptions.depth = 0; const text = format({ a: {}, b: [[]] }); inspect.defaultOptions = { depth: 2 }; return text; },
  () => { const map = new Map([[1, 2], [3, 4]]), keys = map.keys(); keys.next(); return [inspect(keys), [...keys], inspect(keys), inspect(map.entries()), inspect(new Set([1]).entries()), inspect(map[Symbol.iterator]())]; },
  () => [new WeakRef(types.isMap).deref().length > -1, new WeakMap(), new DataView(new ArrayBuffer(2), 1), new SharedArrayBuffer(1), Object.assign(new Float32Array(1), { x: 1 }), (function* () {})(), (async function* () {})(), [][Symbol.iterator](), new WeakRef(inspect.defaultOptions).constructor],
  () => [Object.create(null), Object.setPrototypeOf([1], null), Object.setPrototypeOf(new Map([[1, 2]]), null), Object.setPrototypeOf(function f() {}, null), Object.create(Object.create(null)), new (class extends Array {})(2), new (class A { get [Symbol.toStringTag]() { return 'B'; } })(), class B extends Map { static x = 1; }, Math, JSON, Map, Object.assign(Object('ab'), { c: 1 })],
  () => [Object.assign([1, , , 4], { 9: 1, '-1': 2, 4294967295: 3 }), (function () { return arguments; })(1, 2), { __proto__: { a: 1 }, ['__proto__']: 2 }, async function* g() {}, Symbol.iterator, 'a\ud800\x7f', new (class { })(), Object.assign(/a/gi, { x: 1 }), new Date(NaN), function () {}.bind()],
  () => { const error = new RangeError('x', { cause: 1 }); error.stack = ''; class Mine extends Error {} const mine = new Mine('m'); mine.stack = 'Error: m'; return [error, mine, Object.create(Error.prototype)]; },
  () => [same(new Uint8Array([1]).buffer, new Uint8Array([2]).buffer), same(new DataView(new ArrayBuffer(1)), new DataView(new ArrayBuffer(2))), same([, 1], [undefined, 1]), same({ [Symbol.iterator]: 1 }, {}), same(new Float32Array([0]), new Float32Array([-0])), same(new WeakSet(), new WeakSet()), same(new URL('a:b'), new URL('a:c')), same(new Error('a', { cause: 1 }), new Error('a')), same(Object(1n), Object(2n)), same(Buffer.of(1), Uint8Array.of(1)), same(Buffer.of(1), Uint8Array.of(1), true)],
  () => [same(new Set([{ a: 1 }, { a: 1 }]), new Set([{ a: 1 }, { a: 2 }])), same(new Map([[{}, 1], [1, [2]]]), new Map([[1, [2]], [{}, 1]])), same(new Map([[1, 1]]), new Map([[1, 2]])), same(new Date(NaN), new Date(NaN)), same(new Proxy([1], {}), [1]), same(Object.create(null), {}), same(new Set([1]), new Set(['1']))],
  () => { const [a, b, c] = [{}, {}, {}]; a.x = a; b.x = b; c.x = { x: c }; return [same(a, b), same(a, c), same(c, a)]; },
]) {
  let result;
  try { result = require('util').inspect(attempt(), { breakLength: Infinity, depth: 4 }); } catch (error) { result = `${error.name} ${error.code}: ${error.message}`; }
  console.log('%s', String(attempt).slice(6, 66), '->', result);
}
