// A stand-in for a server, which has more to look through for a short query.
const ask = (query) => new Promise((answer) => setTimeout(answer, query === 'c' ? 600 : 10));

async function search(query) {
  console.log(`the user types "${query}"`);
  await ask(query);
  console.log(`the box shows results for "${query}"`);
}

search('c');
setTimeout(() => search('cat'), 150);
