// hosts: node esm
// The steps that for await takes to close a plain iterator.
function* g() {
  try {
    yield Promise.reject(1);
  } finally {
    console.log('closed');
  }
}
(async () => {
  try {
    for await (const x of g());
  } catch (e) {
    console.log('c', e);
  }
  for await (const x of [1, 2]) break;
  console.log('b');
  try {
    for await (const x of [1]) throw 2;
  } catch {
    console.log('d');
  }
  for await (const x of new Set([1])) return;
})().then(() => console.log('e'));
let p = Promise.resolve();
for (let i = 0; i < 20; i++) p = p.then(() => console.log(i));
