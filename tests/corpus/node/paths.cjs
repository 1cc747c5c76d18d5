const { posix, win32 } = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');
const paths = ['', '.', '..', '/', 'a/../../b/', '/a//b/./c.tar.gz', '.rc', 'a.', 'C:', 'C:a', 'c:\\a\\..\\b\\', '\\\\host\\share', '//host/share/a/b.c', '\\a'];
for (const path of [posix, win32]) {
  const base = path === win32 ? 'C:\\home\\ada' : '/home/ada';
  for (const it of paths) {
    const { root, dir, ext, name } = path.parse(it);
    const simple = ['normalize', 'dirname', 'basename', 'extname', 'isAbsolute'].map((name) => path[name](it));
    const full = path.resolve(base, it);
    const others = [path.join(it, 'x'), path.join('/', it), full, path.relative(base, full), path.format(path.parse(it))];
    console.log(JSON.stringify([it, root, dir, ext, name, ...simple, ...others]));
  }
}
for (const [path, windows] of [['/a b/#c?%é\\', false], ['/a/', false], ['C:\\a b\\c#', true], ['\\\\host\\share\\a', true]]) {
  const url = pathToFileURL(path, { windows });
  console.log(url.href, fileURLToPath(url, { windows }));
}
for (const [url, windows] of [['http://a/', false], ['file:///a%2Fb', false], ['file:///a', true], ['file://a/b', false]]) {
  try {
    fileURLToPath(url, { windows });
  } catch (error) {
    console.log(error.code);
  }
}
