// hosts: node
// Colours take no room in the layout, and count, group and table print through console.log.
const value = { n: 1, 'a b': 's', none: null, gone: undefined, f() {}, on: new Date(0), re: /x/, deep: { a: { b: {}, c: { d: 1 } } } };
value.self = value;
console.dir(value, { colors: true });
console.dir([Array.from({ length: 12 }, (_, n) => n * n), new Promise(() => {}), true], { colors: true, depth: null });
const log = console.log;
console.log = (...parts) => log('[app]', ...parts);
console.count();
console.group('title');
console.info('not through log');
