// hosts: node
// Node's first console.log takes over a millisecond, so a zero timer set before it wins the race.
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
console.log('script');
const interval = setInterval(() => {
  clearInterval(interval);
  console.log(interval._destroyed, interval._repeat, Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5));
}, 30);
