// hosts: node
// Reading in three styles, and how each one fails.
const fs = require('fs');
const { readFile, stat } = require('node:fs/promises');
const path = require('path');
const missing = 'no-such-file.txt';
console.log(fs.readFileSync(__filename, 'utf8').split('\n')[0], fs.existsSync(missing), fs.statSync(__dirname).isDirectory());
console.log(fs.readFileSync(path.join(__dirname, path.basename(__filename))).subarray(0, 4));
try { fs.readFileSync(missing); } catch (error) { console.log(error.message, { ...error }); }
try { fs.readFile(missing); } catch (error) { console.log(error.code); }
fs.readFile(missing, (error, data) => {
  console.log(error.code, data);
  fs.readFile(__filename, { encoding: 'utf-8' }, async (error, text) => {
    console.log(error, typeof text);
    const bytes = await readFile(__filename);
    console.log(Buffer.isBuffer(bytes), bytes.toString() === text, `${bytes}`.length === (await stat(__filename)).size);
    await readFile(__dirname).catch((error) => console.log(error.message));
    await stat(missing).catch((error) => console.log(error.message));
    console.log((await require('util').promisify(fs.stat)(__filename)).isFile());
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('microtask'));
  });
});
