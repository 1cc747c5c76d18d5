// hosts: node esm browser
// fetch and its Response, with no network.
(async () => {
  const response = await fetch('data:application/json,{"id":7}');
  console.log(response.ok, response.status, response.statusText, response.headers.get('Content-Type'), response.bodyUsed);
  console.log((await response.clone().json()).id, await response.text(), response.bodyUsed);
  await response.text().catch((error) => console.log(error.name));
  await (await fetch('data:,<html>')).json().catch((error) => console.log(error.name));
  const controller = new AbortController();
  const request = fetch('data:,late', { signal: controller.signal });
  controller.abort();
  await request.catch((error) => console.log(error.name, error.message, error instanceof DOMException));
  const made = new Response('gone', { status: 404 });
  console.log(made.ok, await made.text(), await Response.json([1]).text());
  const url = new URL('/users?id=1', 'https://example.test');
  url.searchParams.append('q', 'a b');
  console.log(`${url}`, url.searchParams.get('id'));
})();
