// hosts: node
console.log(Math.log(3), Math.log(1000) / Math.log(10), Math.log10(52), Math.exp(1), Math.exp(19), Math.hypot(1, 0.1, 7), Math.atan(28));
console.log(Math.log(), Math.log('1'), Math.log(0), Math.log(-1), Math.hypot(), Math.hypot(NaN, Infinity), Math.hypot(0, NaN), Math.sin(-0));
let sum = 0;
for (let i = 1; i < 5000; i++) sum += Math.log(i / 1000) + Math.log(1 + i / 2 ** 31) * 1e6;
console.log(sum, Math.log.name, Math.log.length, [10, 100].map(Math.log10));
