// hosts: node esm browser
// Operands are read left to right, and ++ makes a number, in functions and in top-level blocks.
function sums() {
  let a = 1, k = 1, s = '5';
  const b = a + (a = 5), c = a + a++, d = k < ++k, old = s++;
  return [b, c, d, typeof old, s].join();
}
console.log(sums(), ((a) => a + (a = 5))(1));
{ let a = 1; console.log(a + (a = 5)); }
for (let n = 1; n < 2; n++) console.log(n + n++);
switch (1) { case 1: let z = 2; console.log(z * (z = 7)); }
let first = 1; console.log(first + (first = 5));
function make() { const key = 'run'; return () => new (class { [key]() { return 'ran'; } })(); }
console.log(make()().run());
function fails() { throw new Error('deep'); }
const risky = () => [1, 2, 3].length + fails();
console.log('first', typeof new Promise(() => risky()).catch(() => {}), 'last');
console.log('a', (() => { try { return 1 + risky(); } catch { return 'b'; } })(), 'c');
console.log('a', (() => { try { [1].forEach(() => 1 + risky()); } catch { return 'b'; } })(), 'c');
console.log(typeof hoisted, typeof later);
var later = 1
function hoisted() {}
const box = { n: 1 }
box.n++
console.log(box.n, box.none?.a.b, box.none?.(), delete box.none?.a)
outer: for (let i = 0; i < 3; i++) for (;;) if (i < 2) continue outer; else { console.log('left at', i); break outer; }
let i = 0; for (; i <= 1e6; i++); console.log(i);
i = 8;
do i--; while (i > 5) console.log(i);
const config = { get cache() { return Object.defineProperty(this, 'cache', { value: { hits: 0 } }).cache; } };
for (let n = 0; n < 3; n++) console.log(++config.cache.hits);
const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
console.log(depth(5000), JSON.stringify(structuredClone({ a: [1, { b: 2 }] })));
