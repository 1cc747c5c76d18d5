// hosts: node esm browser
// Long loops of arithmetic give the right sums, and leave their variables as they should be.
const N = 30000;
let sum = 0, hash = 7, odd = 0, even = 0, text = '', zero = 0;
for (let i = 0; i < 3e6; i++) sum += i;
for (var k = N; k > 0; k -= 3) { hash = (hash * 31 + k) | 0; hash ^= hash >>> 7 << 2; }
let n = 0;
while (n !== N) { if (n % 2) odd += Math.sqrt(n); else even--; n++; }
for (let a = 0, b = 1; a <= 900; a++, b *= -1) for (let c = 0; c < a; c++) { const d = c * b; sum -= -d % 7 / 2; }
for (let i = 0; i < 2000; i++) text += i % 10;
for (let i = 0; i < 2000; i++) { zero = -zero * 1; if (i < 0) neverDeclared++; }
for (let i = 0; i < 2001; i++) { let sum = i; sum **= 2; zero = -zero; }
let flips = 0, state = 1;
for (let i = 0; i < 2000; i++) if (state) { state = 0; flips++; } else state = 1;
console.log(sum, hash, k, n, Math.floor(odd), even, text.length, 1 / zero, flips);
