// hosts: node
// Recursion through a field, a default, a getter or a callback ends in a RangeError that can be caught.
class Owner { pet = new Pet(); }
class Pet { owner = new Owner(); }
function defaulted(value = defaulted()) { return value; }
const box = { get size() { return this.size; } };
const mapped = () => [1].map(mapped);
for (const attempt of [() => new Owner(), defaulted, () => box.size, mapped]) {
  try { attempt(); } catch (error) { console.log(`${error}`); }
}
(async function again() { await again(); })().catch((error) => console.log('rejected', error.name));
