const { pbkdf2, pbkdf2Sync } = require('node:crypto');
const { promisify } = require('node:util');

const slowWork = ['password', 'salt', 200_000, 64, 'sha512'];

async function main() {
  let beats = 0;
  const heart = setInterval(() => beats++, 10);
  const pulse = () => (beats > 0 ? 'kept firing' : 'never fired');

  pbkdf2Sync(...slowWork);
  console.log(`on the loop: the timer ${pulse()}`);

  await promisify(pbkdf2)(...slowWork);
  console.log(`on the pool: the timer ${pulse()}`);

  clearInterval(heart);
}

main();
