// In the playground, the route /search takes from 10 to 500 ms. With no route, a timer stands in.
const ask = (query) =>
  fetch(`/search?q=${query}`).catch(() => new Promise((answer) => setTimeout(answer, 10)));

let latest, careless, careful;

async function search(query) {
  latest = query;
  await ask(query);
  careless = query;
  if (query === latest) careful = query;
}

const first = search('c');
setTimeout(async () => {
  await Promise.all([first, search('cat')]);
  console.log(`the careless box shows "${careless}"`);
  console.log(`the careful box shows "${careful}"`);
}, 300);
