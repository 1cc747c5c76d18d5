// Waits for N async functions at once.
const jobs = Array.from({ length: N }, async (_, i) => await i);
Promise.all(jobs).then((results) => console.log(results.length));
