// hosts: node esm
// The first print takes Node some milliseconds, so these timers are due by the first turn.
setTimeout(() => console.log('0 ms'), 0);
setTimeout(() => console.log('2 ms'), 2);
setImmediate(() => console.log('immediate'));
console.log('end of the script');
