const { pbkdf2 } = require('node:crypto');

pbkdf2('password', 'salt', 300_000, 42, 'sha512', (error, key) => {
  queueMicrotask(() => console.log('its microtask'));
  console.log(`the thread gave ${key.length}`);
});
setImmediate(() => console.log('the loop goes on'));
console.log('script ends');
