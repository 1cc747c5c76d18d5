const crypto = require('node:crypto');
for (const hash of ['md5', 'sha1', 'sha224', 'SHA256', 'sha-384', 'sha512']) {
  const key = crypto.pbkdf2Sync('word', Buffer.from('salt'), 3, 70, hash);
  console.log(key.toString('hex'), crypto.createHash(hash).update('é').update('ff', 'hex').digest('base64'));
}
console.log(crypto.scryptSync('word', 'salt', 20, { N: 16, r: 2, p: 2 }), crypto.pbkdf2Sync('', '', 1, 1, 'md5'));
console.log(/^[\da-f]{8}-[\da-f]{4}-4/.test(crypto.randomUUID()), crypto.randomBytes(3).length);
for (const wrong of [
  () => crypto.pbkdf2('a', 'b', 1, 1, 'none', () => {}),
  () => crypto.pbkdf2('a', 'b', 0, 1, 'sha1', () => {}),
  () => crypto.pbkdf2('a', 'b', 1, 1, () => {}),
  () => crypto.pbkdf2(1, 'b', 1, 1, 'sha1', () => {}),
  () => crypto.pbkdf2('a', 'b', 1, 1, 'sha1'),
  () => crypto.scryptSync('a', 'b', 1, { N: 3 }),
  () => crypto.scryptSync('a', 'b', 1, { N: 2 ** 20 }),
  () => crypto.randomBytes(-1),
]) {
  try {
    wrong();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
crypto.randomBytes(0, () => console.log('no bytes need no pool'));
require('node:util').promisify(crypto.scrypt)('a', 'b', 4, { N: 4 }).then(console.log);
console.log('end');
