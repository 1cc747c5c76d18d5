const fs = require('node:fs/promises');

fs.readFile(__filename).then(() => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  console.log('the file is read');
});
console.log('script ends');
