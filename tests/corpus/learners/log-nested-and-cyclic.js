// hosts: node esm
// Depth stops at two levels, cycles get a mark, and odd keys get quotes.
const order = { id: 7, customer: { name: 'Ada', address: { city: 'Oslo', geo: { lat: 59.9 } } }, lines: [[1, [2, [3, [4]]]]] };
console.log(order);
console.dir(order, { depth: null });
console.dir(order, { depth: 0 });
const parent = { name: 'parent', children: [] };
parent.children.push({ name: 'child', parent });
parent.self = parent;
console.log(parent);
console.log({ 'a-b': 1, 2: 'two', $x: 0, _y: -0, [Symbol('s')]: 1n, '': null, é: undefined });
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ inherited: 1 }));
console.log({ get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} });
console.log([new Number(1), new String('ab'), new Boolean(false), Object(1n), Object(Symbol('q'))]);
console.log([new Date(0), new Date(NaN), /a+\/b/gi], new Date(86400000), JSON, Math, console.log);
console.log(Object.assign([1, 2], { extra: true }), [, 1, , , 2, ,], new Array(200), [[], {}, [{}]]);
console.log('abc'.match(/(?<mid>b)/), (function () { return arguments; })(1, 'x'));
console.log(new Uint8Array([1, 2, 3]), new Float64Array(9), new ArrayBuffer(3), new WeakMap(), new WeakSet());
console.log({ a: { b: { c: new Map([[1, 2]]), d: [1], e: new (class Box { v = 1; })(), f() {}, g: {}, h: new Date(0) } } });
