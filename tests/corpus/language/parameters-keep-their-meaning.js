// hosts: node
const x = 'outer';
const all = [
  ({ a }, b = a + 1, /* more */ ...[c, d]) => [a, b, c, d],
  function ({ a }, b,) { arguments[1] = 'changed'; return [a, b, arguments.length]; },
  function ({ a }) { var a; return a; },
  function ({ a }) { function a() {} return typeof a; },
  function ({ a }) { { function a() {} } return a; },
  function ({ a }) { eval('var a = 7'); return a; },
  ({ missing = x }) => { const x = 'inner'; return [missing, x]; },
  ({ a }, f = () => a) => { a = 5; return [f(), f.name]; },
  ({ missing = b }, b) => missing,
  ({ a }) => ({ a }),
  Object.getOwnPropertyDescriptor({ set it({ a }) { console.log(a); } }, 'it').set,
];
for (const f of all) {
  try {
    console.log(f.length, f({ a: 1 }, undefined, 3), String(f));
  } catch (error) {
    console.log(error.name);
  }
}
