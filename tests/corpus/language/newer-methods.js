// hosts: node browser
const owners = [ArrayBuffer.prototype, Iterator, Iterator.prototype, Map.prototype, WeakMap.prototype, Math, Uint8Array, Uint8Array.prototype];
const names = ['transferToImmutable', 'concat', 'chunks', 'getOrInsert', 'sumPrecise', 'fromBase64', 'toHex', 'transfer'];
console.log(names.filter((name) => owners.some((owner) => name in owner)).join(), String((() => {}).fileName));
console.log(btoa('hello'), atob('aGVsbG8'));
