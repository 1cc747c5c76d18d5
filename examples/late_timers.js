function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

const start = performance.now();
function report() {
  const late = performance.now() - start >= 100;
  console.log(`the 10 ms timer is ${late ? 'at least 90 ms late' : 'on time'}`);
}
setTimeout(report, 10);
blockFor(100);
queueMicrotask(() => console.log('microtask'));
console.log('the script lets go');
