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
{
  const TURNS = 30_000;
  const lastOf = (items) => {
    let last = 0;
    for (let i = 0; i < TURNS; i++) last = items[i];
    return last;
  };
  const total = (items) => {
    let sum = 0;
    for (let i = 0; i < items.length; i++) sum += items[i];
    return sum;
  };
  const shorter = Object.defineProperty(new Uint8Array(TURNS), 'length', { value: TURNS / 2 });
  const filled = [new Array(TURNS), new Uint8Array(TURNS), shorter, new Float16Array(TURNS)].map((it) => it.fill(1));
  console.log(lastOf(new Uint8Array(9)), filled.map(total).join());
}
