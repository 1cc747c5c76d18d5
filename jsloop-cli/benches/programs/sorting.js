// Sorts N records by a number.
let seed = 1;
const records = Array.from({ length: N }, (_, id) => ({ id, score: (seed = (seed * 48271) % 2147483647) }));
records.sort((a, b) => a.score - b.score);
console.log(records[0].id, records.at(-1).id);
