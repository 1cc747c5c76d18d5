// hosts: node
for (const items of [[3, 1, 2], [5, 4, 3, 9, 1], [1, 2, 3], [2, undefined, , 1], Array.from({ length: 63 }, (_, i) => (i * 37) % 11)]) {
  const asked = [];
  const compare = (a, b) => (asked.push(`${a}:${b}`), a - b);
  console.log(String(items.toSorted(compare)), String(items.sort(compare)), Object.keys(items).length, asked.join(' '));
}
console.log(String([1, 2, 3, 4].sort(() => -1)), String([3, 1, 2].sort((a, b) => a > b)));

// Longer arrays are merged. Runs, ties and a comparison that lies each lead another way through that.
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const shapes = [random, () => Math.floor(random() * 4), (i) => i % 97, (i) => -i, (i) => i + random() * 40, (i) => (i >> 5) * (i & 32 ? 1 : -1)];
for (const length of [64, 65, 200, 1500]) {
  const digests = shapes.flatMap((shape) =>
    [0, 0.03, 1].map((lies) => {
      let digest = 0;
      const note = (item) => (digest = (digest * 31 + item.id) | 0);
      const items = Array.from({ length }, (_, id) => ({ id, key: shape(id) }));
      items.sort((a, b) => (note(a), note(b), random() < lies ? random() - 0.5 : a.key - b.key)).forEach(note);
      return digest;
    }),
  );
  console.log(length, digests.join(' '));
}
const untouched = [3, 2, 1];
try {
  untouched.sort((a) => (a === 1 ? 1n : -1));
} catch (error) {
  console.log(error.name, untouched);
}
try {
  Object.freeze([2, 1]).sort((a, b) => a - b);
} catch (error) {
  console.log(error.message);
}
