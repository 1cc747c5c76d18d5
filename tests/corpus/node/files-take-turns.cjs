const fs = require('node:fs');
const { join } = require('node:path');
const folder = fs.mkdtempSync(join(require('node:os').tmpdir(), 'jsloop-'));
const [a, b] = [join(folder, 'a'), join(folder, 'b')];
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

fs.writeFile(a, 'written', async (...args) => {
  console.log(args, fs.readFileSync(a, 'utf8'));
  const handle = await fs.promises.open(a, 'r+');
  console.log(await handle.write('W'), (await handle.read(Buffer.alloc(3), 0, 3, 0)).buffer.toString());
  console.log((await handle.stat()).size, await handle.readFile('utf8'), await handle.close(), handle.fd);
  await handle.readFile().catch((error) => console.log(error.code));
  await fs.promises.readFile(a, { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
});
fs.mkdir(b, () => {});
// A worker does not wait for the loop. But writeFile's second request does.
for (const end = Date.now() + 100; Date.now() < end; );
console.log(fs.existsSync(b), JSON.stringify(fs.readFileSync(a, 'utf8')));
