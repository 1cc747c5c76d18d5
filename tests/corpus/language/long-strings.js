// hosts: node
let plain = '';
const held = { wide: '' };
let early;
for (let i = 0; i < 60_000; i++) {
  const grown = (plain += `item ${i}, `);
  held.wide += 'é€' + i;
  if (i === 30_000) early = grown;
}
console.log(plain.length, plain.slice(-20), early.length, early.slice(-20), held.wide.length, held.wide.slice(-20));
