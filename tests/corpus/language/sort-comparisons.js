// hosts: node
for (const items of [[3, 1, 2], [5, 4, 3, 9, 1], [1, 2, 3], [2, undefined, , 1], Array.from({ length: 63 }, (_, i) => (i * 37) % 11)]) {
  const asked = [];
  const compare = (a, b) => (asked.push(`${a}:${b}`), a - b);
  console.log(String(items.toSorted(compare)), String(items.sort(compare)), Object.keys(items).length, asked.join(' '));
}
console.log(String([1, 2, 3, 4].sort(() => -1)), String([3, 1, 2].sort((a, b) => a > b)));
