// hosts: node esm browser
// V8's words for reading, calling and taking apart the wrong thing.
const user = { name: 'Ada', tags: null, greet() { return this.name.length; } };
const load = async () => user;
let nothing;
const attempts = [
  () => user.address.city, () => user.tags[0], () => user.tags.length, () => { nothing.x = 1; },
  () => nothing['a' + 'b'], () => user?.address.city, () => user.nope(), () => user.name(), () => nothing(),
  () => user['name'](), () => load().map(String), () => [1].first(), () => user.greet()(), () => 'a'.push(1),
  () => new user.greet(), () => new load(), () => { class A {} A(); }, () => missing, () => missing.x(),
  () => { early; let early; }, () => { new Late(); class Late {} }, () => { const c = 1; c = 2; },
  () => { for (const i = 0; i < 2; i++); }, () => { const { a } = nothing; }, () => { const { length } = user.tags; },
  () => (({ id }) => id)(), () => { const [a] = user; }, () => { for (const x of user); }, () => [...load()],
  () => Math.max(...user), () => Object.keys(nothing), () => [].reduce((a, b) => a + b), () => [1].map(nothing),
  () => new Array(-1), () => 1n + 1, () => `${Symbol()}`, () => 1 instanceof 1, () => (1).toFixed(101),
  () => { class B extends Object { constructor() { this.x = 1; } } new B(); }, () => new Date(NaN).toISOString(),
  () => { 'use strict'; Object.freeze({ a: 1 }).a = 2; }, () => { 'use strict'; Object.freeze({}).b = 2; },
  () => { 'use strict'; Object.freeze([1]).push(2); }, () => { 'use strict'; ({ get a() { return 1; } }).a = 2; },
  () => { 'use strict'; undeclared = 1; }, () => { 'use strict'; const { greet } = { greet() { return this.name; } }; greet(); },
  () => Promise.all(load()), () => Promise.all(), () => Promise.race(1), () => new Promise(5), () => Promise(() => {}),
  () => Promise.resolve().then(() => 1).done(), () => { (function again() { again(); })(); },
  async () => { for await (const x of load()); }, async () => { const { a } = await nothing; },
  () => Map(), () => { var f = 1; f(); }, () => { hoisted(); var hoisted = () => {}; },
  () => { class P { #x; static read(o) { return o.#x; } } P.read({}); }, () => Object.create(null) + '',
];
(async () => {
  for (const attempt of attempts) {
    try {
      await attempt();
      console.log('no error');
    } catch ({ name, message }) {
      console.log(`${name}: ${message}`);
    }
  }
})();
