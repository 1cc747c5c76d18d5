// hosts: node
console.log(Math.log(3), Math.log(1000) / Math.log(10), Math.log10(52), Math.exp(1), Math.exp(19), Math.hypot(1, 0.1, 7), Math.atan(28));
console.log(Math.log(), Math.log('1'), Math.log(0), Math.log(-1), Math.hypot(), Math.hypot(NaN, Infinity), Math.hypot(0, NaN), Math.sin(-0));
let sum = 0;
for (let i = 1; i < 5000; i++) sum += Math.log(i / 1000) + Math.log(1 + i / 2 ** 31) * 1e6;
console.log(sum, Math.log.name, Math.log.length, [10, 100].map(Math.log10));

// Every bit of every result goes into the digest.
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const digest = (texts) => [...texts.join()].reduce((hash, letter) => (hash * 31 + letter.charCodeAt()) | 0, 0);
const edges = [0, -0, 1, -1, 2, 22, 710, 711, 1e-10, 5e-324, NaN, Infinity, -Infinity, Math.PI, Math.PI / 2, 100 * Math.PI];
const inputs = [...edges, ...Array.from({ length: 400 }, (_, i) => (random() - 0.3) * [1, 3, 30, 1000, 1e6][i % 5])];
for (const name of 'sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh cbrt exp expm1 log log1p log2 log10'.split(' ')) {
  console.log(name, digest(inputs.map((x) => Math[name](x)).map((y) => (Object.is(y, -0) ? '-0' : y))));
}
for (const base of [2, 3, 7, 16, 36]) console.log(base, digest([...inputs, 1e22 / 3, 1e300].map((x) => x.toString(base))));
