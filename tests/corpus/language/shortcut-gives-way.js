// hosts: node browser
let reads = 0, sum = 0;
Object.defineProperty(globalThis, 'step', { get: () => ++reads % 2 });
for (let i = 0; i < 3000; i++) sum += step;
console.log(sum, reads);
Math.sqrt = (n) => ++reads;
for (let i = 0; i < 3000; i++) sum += Math.sqrt(i);
console.log(sum, reads);
Math.floor = Math.ceil;
for (let i = 0; i < 3000; i++) sum += Math.floor(0.5);
console.log(sum);
let text = '', big = 0n;
for (let i = 0; i < 3000; i++) text += 1;
for (let i = 0; i < 3000; i++) big++;
console.log(text.length, String(big));
(function fixed(n) {
  for (let i = 0; i < 3000; i++) { n += 1; fixed = i; }
  console.log(typeof fixed, arguments[0]);
})(0);
