const attempt = async (work) => {
  try {
    console.log(await work());
  } catch (error) {
    console.log(error.name, error.message);
  }
};
const url = 'https://example.test/a b#c';
const headers = new Headers([['B', ' 1 '], ['a', 'é'], ['b', 2], ['Set-Cookie', 'x'], ['set-cookie', 'y']]);
(async () => {
  for (const work of [
    () => [headers, [...headers], headers.getSetCookie(), headers.get('none')],
    () => headers.set('a b', 1),
    () => headers.append('a', 'x\ny'),
    () => headers.append('a', '지연'),
    () => new Request(url, { method: 'post', body: new URLSearchParams({ a: 'b c' }), redirect: 'manual' }),
    () => new Request(url, { method: 'Report' }).method,
    () => new Request(url, { body: 'a' }),
    () => new Request(url, { method: 'trace' }),
    () => new Request('https://ada:secret@example.test/'),
    () => fetch(url, { redirect: 'sideways' }).catch((error) => error.name),
    () => new Request(new Request(url, { method: 'PUT', body: 'kept' })).clone().text(),
    () => new Response(new Uint8Array([0, 104, 105, 0]).subarray(1, 3), { status: 201, statusText: 'Made' }),
    () => new Response(new DataView(new Uint8Array([0, 104, 105]).buffer, 1)).text(),
    () => new Response('a', { status: 204 }),
    () => new Response(null, { status: 99 }),
    () => Response.json({ a: 1 }, { status: 404 }).json(),
    () => Response.redirect(url, 307),
    () => Response.error().headers.set('a', 1),
    () => fetch('data:text/x;base64,aGk=#part'),
    () => fetch('ftp://example.test/').catch((error) => error.cause.message),
    async (response = new Response('twice')) => [await response.clone().text(), await response.bytes(), await response.text()],
  ]) {
    await attempt(work);
  }
})();
