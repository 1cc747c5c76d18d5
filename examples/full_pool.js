const { pbkdf2 } = require('node:crypto');

let finished = 0;
for (let user = 1; user <= 4; user++) {
  pbkdf2('password', 'salt', 200_000, 32, 'sha256', () => finished++);
}

pbkdf2('password', 'salt', 1, 32, 'sha256', () => {
  console.log(`the quick job ${finished > 0 ? 'waited for a slow one' : 'went first'}`);
});
setTimeout(() => console.log('the timer needs no worker'), 10);
