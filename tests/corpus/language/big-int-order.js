// hosts: node
const values = [-5n, -8388608n, -(2n ** 70n), 0n, 5n, -300.7, -0.5, -5, Number.MIN_SAFE_INTEGER, -(2 ** 70), 1e30, -Infinity, NaN, '-7', null];
for (const a of values) console.log(values.map((b) => `${+(a < b)}${+(a <= b)}${+(a > b)}${+(a >= b)}`).join(' '));
const loud = (n) => ({ valueOf: () => (console.log(n), n) });
console.log(loud(1) > loud(2), (0, -1) < /* < */ -2 < -1n);
