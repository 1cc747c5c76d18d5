// The `path` module, with POSIX rules.

function normalize(path) {
  const kept = [];
  for (const part of path.split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '' && part !== '.' && !(part === '..' && isAbsolute(path))) kept.push(part);
  }
  const joined = (isAbsolute(path) ? '/' : '') + kept.join('/') || '.';
  return path.endsWith('/') && !joined.endsWith('/') ? `${joined}/` : joined;
}

const isAbsolute = (path) => path.startsWith('/');
const trimmed = (path) => path.replace(/(.)\/+$/, '$1');

function join(...parts) {
  for (const part of parts)
    if (typeof part !== 'string') throw host.wrongType('path', 'of type string', part);
  return normalize(parts.filter(Boolean).join('/'));
}

function resolve(...parts) {
  const all = [host.cwd, ...parts];
  return trimmed(join(...all.slice(all.findLastIndex(isAbsolute))));
}

function dirname(path) {
  const end = trimmed(path).lastIndexOf('/');
  return end < 0 ? '.' : path.slice(0, end || 1);
}

function basename(path, suffix) {
  const name = trimmed(path).split('/').at(-1);
  return suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

function extname(path) {
  const name = basename(path);
  return name.lastIndexOf('.') > 0 && name !== '..' ? name.slice(name.lastIndexOf('.')) : '';
}

const path = {
  sep: '/',
  delimiter: ':',
  normalize,
  isAbsolute,
  join,
  resolve,
  dirname,
  basename,
  extname,
};
return host.lacking(path, 'path', 'format parse relative');
