// hosts: node
// A whole exponent gives the same last digits as any other, and the result is an ordinary number.
let x = 1.1;
x **= 7;
console.log(
  10 ** 308,
  10 ** 23,
  1.05 ** 10,
  1.1 ** 3,
  x,
  2 ** 10,
  2 ** -1,
  (-2) ** 3,
  0 ** 0,
  2n ** 3n,
  '2' ** 2,
  Math.pow(1.05, 10),
  Math.pow(10, 308),
  [1, 2, 3, 4, 5][2 ** 2],
  'a'.repeat(2 ** 2),
  (-8) ** (1 / 3),
  1 ** Infinity,
  3 ** 40,
  7 ** -3,
  0.1 ** 2,
  5 ** 0.5,
  Object.is(2 ** 2, 4),
  new Set([4]).has(2 ** 2),
  new Map([[4, 1]]).get(2 ** 2),
  new Map([[-2, 1]]).get(4 / -2),
  [4].includes(2 ** 2),
  [4].indexOf(2 ** 2),
  new Array(2 ** 1),
  { 4: 1 }[2 ** 2],
  2 ** 2 === 4,
);
switch (2 ** 2) {
  case 4:
    console.log('four');
}
console.log(
  BigInt(2 ** 2),
  (255).toString(2 ** 4),
  Number.isInteger(2 ** 3),
  new Uint8Array(2 ** 1),
  JSON.stringify(2 ** 3, null, 2 ** 1),
  [1, 2, 3].slice(2 ** 0),
  String.fromCharCode(2 ** 6),
  (1).toFixed(2 ** 1),
);
