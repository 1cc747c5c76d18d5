// hosts: node
const bytes = (...all) => Uint8Array.from(all);
for (const attempt of [
  () => [new TextEncoder().encode('é\ud800'), new TextEncoder().encode(), new TextEncoder(), new TextDecoder('UTF8', { fatal: 1 })],
  () => { const room = new Uint8Array(5); return [new TextEncoder().encodeInto('a😀é', room), new TextEncoder().encodeInto('€€', room), room]; },
  () => [new TextDecoder().decode(bytes(0xef, 0xbb, 0xbf, 65, 0xff)), new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes(0xef, 0xbb, 0xbf)).length, new TextDecoder().decode()],
  () => { const decoder = new TextDecoder(); return [...new TextEncoder().encode('é😀€a'), 0xe2].map((byte) => decoder.decode(bytes(byte), { stream: true })).concat(decoder.decode()); },
  () => { const decoder = new TextDecoder('utf-16le'); return [...Buffer.from('a😀', 'ucs2')].map((byte) => decoder.decode(bytes(byte), { stream: true })); },
  () => [new TextDecoder('latin1').decode(bytes(0xe9, 0x80)), new TextDecoder('ascii').encoding, new TextDecoder().decode(new DataView(bytes(65, 66).buffer, 1))],
  () => new TextDecoder('utf-8', { fatal: true }).decode(bytes(0xff)),
  () => new TextDecoder().decode('a'),
  () => [btoa('é'), btoa(null), atob(' YW Jj'), atob('YQ'), atob('YQ==')],
  () => btoa('€'),
  () => atob('YQ='),
  () => atob('Y'),
  () => atob(),
]) {
  let result;
  try { result = require('util').inspect(attempt(), { breakLength: Infinity, depth: 4 }); } catch (error) { result = `${error.name} ${error.code}: ${error.message}`; }
  console.log('%s', String(attempt).slice(6, 66), '->', result);
}
