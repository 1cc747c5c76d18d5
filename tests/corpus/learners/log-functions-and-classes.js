// hosts: node esm
// Functions print by kind and name, and their source is what was written.
const util = require_('util');
function require_(name) { return process.getBuiltinModule(name); }
const arrow = async (a, b) => a.x + await b;
function* ids() { for (let n = 0; ; n++) yield n; }
class Shape { static count = 2; area() { return this.w * this.h; } }
class Square extends Shape { [Symbol.toStringTag] = 'sq'; }
console.log(arrow, ids, async function* both() {}, Shape, Square, class {}, Math.max, arrow.bind(null));
console.log(String(arrow), '' + ids, Shape.prototype.area.toString(), `${Shape}`);
console.log(ids(), [1].values(), new Square(), Shape.prototype, Object.assign(() => {}, { tag: 1 }));
console.log(new (class List extends Array {})(2).fill(0), new (class Registry extends Map {})([[1, 2]]));
class Money { [util.inspect.custom]() { return '<5 kr>'; } }
console.log(new Money(), { price: new Money() }, util.format('%s:%d', 'a', 1), util.inspect('text'));
console.log(util.inspect({ b: 1, a: [1, 2, 3] }, { sorted: true, compact: false }), util.inspect([1, 2, 3], { maxArrayLength: 1 }));
const spy = new Proxy({ a: 1 }, { get(target, key) { console.log('trap', key); return target[key]; } });
console.log(new Proxy([1], {}), spy.a);
const scores = new Map([['a', 1], ['b', 2]]);
const keys = scores.keys();
keys.next();
console.log(keys, [...keys], scores.entries(), scores.values(), new Set([1]).values(), keys);
