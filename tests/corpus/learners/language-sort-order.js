// hosts: node esm
// Which pairs a comparison is asked about.
const log = [];
console.log([5, 3, 9, 1, 7, 2].sort((a, b) => (log.push(`${a}:${b}`), a - b)), log.join());
console.log(
  [1, 2, 3].sort(() => -1),
  [3, 1, 2].sort((a, b) => a > b),
  ['b', undefined, 'a'].sort((a, b) => a < b ? -1 : 1),
  [].sort(() => 0),
  [1].toSorted(() => 0),
  Array.prototype.sort.length,
);
try {
  [2, 1].sort(() => {
    throw 1;
  });
} catch (e) {
  console.log(e);
}
