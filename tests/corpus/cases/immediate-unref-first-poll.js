// hosts: node esm
// The very first poll of a process does not sleep, so an unref'd immediate from the script runs at once.
setImmediate(() => {
  console.log('unref immediate');
  setTimeout(() => console.log('its 20 ms timer'), 20);
}).unref();
setTimeout(() => console.log('100 ms timer'), 100);
