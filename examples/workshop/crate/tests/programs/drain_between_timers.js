setTimeout(() => {
  console.log('first timer');
  queueMicrotask(() => console.log('its microtask'));
}, 0);
setTimeout(() => console.log('second timer'), 0);
