// Counts N words in a Map, and then reads the counts back.
const counts = new Map();
for (let i = 0; i < N; i++) {
  const word = `word${(i * 7919) % (N >> 2)}`;
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
let letters = 0;
for (const [word, count] of counts) letters += word.length * count;
console.log(counts.size, letters);
