setImmediate(() => {
  console.log('first');
  setImmediate(() => console.log('next turn'));
  queueMicrotask(() => console.log('its microtask'));
});
setImmediate(() => console.log('second'));
