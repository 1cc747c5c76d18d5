const { pbkdf2, randomBytes, scrypt } = require('node:crypto');
const { readFile } = require('node:fs');
let hashed = 0;
for (let n = 0; n < 3; n++) pbkdf2('word', 'salt', 100_000, 32, 'sha256', () => hashed++);
readFile(__filename, () => {
  console.log('with a worker free, hashed:', hashed);
  scrypt('word', 'salt', 8, { N: 1024, p: 8 }, () => hashed++);
  randomBytes(4, (error, bytes) => console.log('with none free:', hashed > 0, error, bytes.length));
  setImmediate(() => console.log('the loop goes on'));
});
