// The two functions of the `url` module that know about paths.

const { expectString, wrongType } = load('errors');

/** @param {{ windows?: boolean } | undefined} options */
const isWindows = (options) => Boolean(options?.windows ?? host.isWindows);

/**
 * @param {string | URL} url
 * @param {{ windows?: boolean }} [options]
 * @returns {string}
 */
function fileURLToPath(url, options) {
  const href = typeof url === 'string' ? new (load('url').URL)(url).href : url?.href;
  if (typeof href !== 'string')
    throw wrongType('path', 'of type string or an instance of URL', url);
  return host.fileUrlToPath(href, isWindows(options));
}

/**
 * @param {string} path
 * @param {{ windows?: boolean }} [options]
 * @returns {URL}
 */
function pathToFileURL(path, options) {
  expectString('path', path);
  const { resolve, sep } = load('path')[isWindows(options) ? 'win32' : 'posix'];
  let absolute = resolve(path);
  if ([sep, '/'].includes(path.at(-1) ?? '') && !absolute.endsWith(sep)) absolute += sep;
  return new (load('url').URL)(host.pathToFileUrl(absolute, isWindows(options)));
}

return { fileURLToPath, pathToFileURL };
