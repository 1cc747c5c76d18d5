// hosts: node esm browser
// Leaving a loop early returns through yield* to the inner generator, step for step.
let ruler = Promise.resolve();
for (let n = 1; n <= 22; n++) ruler = ruler.then(() => console.log('step', n));
async function* inner() { try { yield 1; } finally { console.log('inner closes'); } }
function* plain() { try { yield 1; } finally { console.log('plain closes'); } }
const bare = { [Symbol.asyncIterator]: () => ({ next: async () => ({ value: 1, done: false }) }) };
async function leave(name, source) {
  async function* outer() { try { yield* source; } finally { console.log(name, 'outer closes'); } }
  for await (const item of outer()) break;
  console.log(name, 'left');
}
leave('async', inner());
leave('sync', plain());
leave('array', [1, 2]);
leave('bare', bare);
leave('twice', (async function* () { yield* inner(); })());
Array.fromAsync([1, Promise.resolve(2)]).then((all) => console.log('fromAsync', all.join()));
Array.fromAsync(inner(), async (n) => n * 2).then((all) => console.log('mapped', all.join()));
Array.fromAsync([Promise.reject('no')]).catch((why) => console.log('fromAsync says', why));
