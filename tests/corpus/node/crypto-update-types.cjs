const { createHash } = require('node:crypto');
for (const data of [new ArrayBuffer(2), 7, undefined, new DataView(new ArrayBuffer(2))]) {
  try {
    console.log(createHash('md5').update(data).digest('hex'));
  } catch (error) {
    console.log(error.code, error.message);
  }
}
