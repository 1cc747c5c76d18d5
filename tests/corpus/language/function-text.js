// hosts: node esm browser
class Counter extends Object {
  static /* shared */ async *all() { yield* [1]; }
  get count() { return 0; }
  ['computed' + 1](a = () => 1) { for (let i = 0; i < 1; i++) continue; }
  field = async (x) => await x;
}
const samples = [
  Counter, Counter.all, Object.getOwnPropertyDescriptor(Counter.prototype, 'count').get, Counter.prototype.computed1,
  new Counter().field, class {}, (a) => (b) => ({ a, b }), ((a) => (b) => ({ a, b }))(), { method() { 'use strict'; } }.method,
  function* () { yield }, () => { throw `é${1}`; }, eval('(function inner() { while (false); })'), new Function('a', 'b', 'return a.f(b)'),
  Math.max, [].sort, JSON.parse, eval, Function, Function.prototype.toString, Math.max.bind(),
];
for (const sample of samples) console.log(sample.name, sample.length, String(sample));
console.log(Object.getOwnPropertyNames(globalThis).filter((name) => name.includes('jsloop')).length);
