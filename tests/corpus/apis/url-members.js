// hosts: node
const params = (init = 'a=1&b=2&a=3') => new URLSearchParams(init), url = require('url');
for (const attempt of [
  () => { const p = params(); p.delete('a', 3); return [`${p}`, p.has('a', '1'), p.has('a', 3), p.size]; },
  () => { const p = params('z=1&a=2&z=0&é=%ff+x'); p.sort(); p.set('z', null); p.append(1, '~*!\ud800'); return [p, `${p}`, p.get(1), p.getAll('q'), p.get('q')]; },
  () => [params({ a: [1, 2] }), params([['a', 1]]), params(new Map([[1, 2]])), params(params()), params('??a'), params(null), params(5), params('')],
  () => params([['a']]),
  () => params(['ab']),
  () => params().append('a'),
  () => params().get(),
  () => params().forEach(1),
  () => { const p = params(), seen = []; for (const [name] of p) { seen.push(name); p.delete('b'); } p.forEach(function (value) { seen.push(this + value); }, 'x'); return [seen, [...p.keys()], [...p.values()], Object.fromEntries(p)]; },
  () => { const u = new URL('https://a.test/?x=1'), p = u.searchParams; u.search = 'y=2'; p.append('z', 'a b'); return [u.href, p === u.searchParams, [...p]]; },
  () => { const u = new URL('https://a.test/?x=1#h'), p = u.searchParams; p.delete('x'); const first = u.href; u.href = 'http://b.test/?k=v'; return [first, p.get('k'), JSON.stringify(u)]; },
  () => { const u = new URL('https://u:p@a.test:8/x'); u.port = 443; u.pathname = 'a b'; u.hash = 'é'; u.protocol = 'ws'; u.hostname = 'ÉX.test'; u.origin = 'no'; u.port = 'x'; return u; },
  () => new URL('nope'),
  () => { try { new URL('/a', 'nope'); } catch (error) { return { ...error }; } },
  () => { new URL('http://a.test').href = 'x'; },
  () => new URL(),
  () => [URL.canParse('/a'), URL.canParse('/a', 'http://x'), URL.parse('::'), URL.parse('../b', 'http://x/a/c/').href, new URL('file:///a/../b').origin, String(new URL('blob:https://a.test/1').origin)],
  () => ['http://0x7f.1/', 'http://[::1]:80/^|', 'a:b c?d e#f g', 'HTTP:\\\\a\\b', 'http://a/%zz?\'"'].map((text) => new URL(text).href),
  () => [url.domainToASCII('é.test'), url.domainToUnicode('xn--9ca.test'), url.format(new URL('http://u:p@a/?q#f'), { auth: false, search: false }), Object.prototype.toString.call(params())],
  () => ['data:a ?x', 'data:a  #x', 'data:a ', 'https://a/b ?x'].map((it) => new URL(it).href),
]) {
  let result;
  try { result = require('util').inspect(attempt(), { breakLength: Infinity, depth: 4 }); } catch (error) { result = `${error.name} ${error.code}: ${error.message}`; }
  console.log('%s', String(attempt).slice(6, 66), '->', result);
}
