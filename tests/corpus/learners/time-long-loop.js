// hosts: node esm browser
// A long loop takes time, so timers set before it are overdue when it ends.
const start = Date.now();
setTimeout(() => console.log('set first, 20 ms; late:', Date.now() - start > 40), 20);
for (let i = 0; i < 4e8; i++) {}
setTimeout(() => console.log('set last, 5 ms'), 5);
const before = performance.now();
while (performance.now() - before < 30);
console.log('waited', performance.now() - before >= 30);
