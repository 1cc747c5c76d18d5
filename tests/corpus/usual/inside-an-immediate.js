// hosts: node
// One turn of the loop takes far less than a millisecond.
console.log('start');
setImmediate(() => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
