// hosts: node
const attempts = [
  () => (({ id }) => 1)(null),
  () => (({ id }) => 1)(),
  () => (({ id } = {}) => 1)(null),
  () => (({}) => 1)(null),
  () => (({ a }, { b }) => 1)({}, null),
  () => (({ a }, n = 1, { b }, ...rest) => 1)({}, 2),
  () => [{ id: 1 }, null].map(function ({ id }) {}),
  () => new (class { constructor(name, { size }) {} })('a', null),
  () => (({ a: { b } }) => 1)({ a: null }),
  () => (({ a = 1 }) => 1)(null),
  () => (({ a: [b] }) => 1)({ a: 5 }),
  () => (([b]) => 1)(5),
  () => (([b]) => 1)(null),
  () => { const { x: { y }, a: { b } } = { x: 1, a: null }; },
  () => { const { x: { y }, a: { b } } = { x: 1 }; },
  () => { const { x: { y } = {}, a: { b } } = {}; },
  () => { const { a = 1 } = null; },
  () => Object.entries({ a: null }).map(([key, { value }]) => value),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.message, /:(\d+):\d+\)?$/m.exec(error.stack)[1]);
  }
}
(async ({ data }) => {})(null).catch((error) => console.log(error.message));
