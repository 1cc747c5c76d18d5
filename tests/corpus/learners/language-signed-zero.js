// hosts: node
// Arithmetic on integers keeps the sign of zero.
const z = 0, m = -5;
let q = 0;
q /= m;
const o = { v: 0 };
o.v /= -2;
console.log(
  0 / -5,
  z / m,
  q,
  o.v,
  1 / (z / m),
  z * m,
  -z,
  m % 5,
  z % m,
  z ** -1,
  (-z) ** 3,
  Math.round(-0.2),
  Math.sign(-0),
  Math.max(-0, 0),
  Math.min(0, -0),
  Math.trunc(-.5),
  Math.ceil(-.5),
  parseInt('-0'),
  +'-0',
  JSON.parse('-0'),
  10 / m,
  [1, 2, 3][-10 / m],
  6n / -2n,
  '0' / m,
  null / m,
);
let lo = -2147483648, neg = -1;
console.log(
  lo / neg,
  -lo,
  lo - 1,
  Math.abs(lo),
  lo * neg,
  2 ** 31,
  1 << 31,
  -1 >>> 0,
  0.1 * 3,
  1e21,
  1e-7,
  (25).toString(2),
  (0.5).toString(2),
  (1.005).toFixed(2),
  (1234.5678).toPrecision(6),
  (0).toExponential(),
  123456789012345680000,
  (-1.5).toFixed(0),
  (2.5).toFixed(0),
  5 % 0,
  5.5 % -1,
  (-8) ** (1 / 3),
  1 ** Infinity,
);
console.log(lo % neg);
