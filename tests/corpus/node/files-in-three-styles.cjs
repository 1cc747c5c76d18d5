// The same calls in each style, in a new temporary folder.
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const styles = {
  sync: async (name, ...args) => fs[`${name}Sync`](...args),
  callback: (name, ...args) =>
    new Promise((resolve, reject) => fs[name](...args, (error, value) => (error ? reject(error) : resolve(value)))),
  promise: (name, ...args) => fs.promises[name](...args),
};

async function use(style, call) {
  const folder = await call('mkdtemp', join(tmpdir(), 'jsloop-'));
  const at = (name) => join(folder, name);
  const show = (name, ...args) =>
    call(name, ...args).then(
      (value) => console.log(style, name, typeof value === 'string' ? value.replace(folder, '') : value),
      (error) => console.log(style, name, error.code, name === 'rm' ? '' : error.message.replaceAll(folder, '')),
    );
  await show('writeFile', at('a'), 'one é');
  await show('appendFile', at('a'), new Uint16Array([0x6968]));
  await show('writeFile', at('a'), 'two', { flag: 'wx' });
  await show('writeFile', at('none/a'), '');
  await show('writeFile', at('a'), 5);
  await show('readFile', at('a'));
  await show('mkdir', at('b/c'));
  await show('mkdir', at('b/c'), { recursive: true });
  await show('mkdir', at('b/c'), { recursive: true });
  await show('mkdir', at('b'));
  await show('copyFile', at('a'), at('b/c/d'));
  await show('rename', at('b'), at('e'));
  await show('rename', at('b'), at('e'));
  await show('readFile', at('e/c/d'), 'utf8');
  await show('readFile', at('a/b'));
  await show('readdir', folder);
  await show('rmdir', at('e'));
  await show('rm', at('e'));
  await show('rm', at('none'));
  await show('rm', at('none'), { force: true });
  const entries = await call('readdir', folder, { withFileTypes: true });
  console.log(entries.map((entry) => entry.isDirectory()), (await call('stat', at('a'))).size);
  await show('unlink', at('a'));
  await show('access', at('a'));
  await show('rm', folder, { recursive: true });
  console.log(fs.existsSync(folder));
}

(async () => {
  for (const [style, call] of Object.entries(styles)) await use(style, call);
})();
