// hosts: node esm
// group indents, count counts by label, table draws; warn and error go to stderr.
console.group('outer');
console.info({ a: 'x'.repeat(40), b: 'y'.repeat(40) });
console.group();
console.log('two\nlines');
console.groupEnd();
console.count(); console.count('a'); console.count(); console.countReset(); console.count();
console.table([{ job: 'read', ms: 12 }, { job: 'write', ms: 130, failed: true }]);
console.groupEnd();
console.groupEnd();
console.warn('not on stdout');
console.error('nor this');
console.assert(false, 'nor this');
console.table(['a', 2]);
console.table({ first: { x: 1, y: { a: 1, b: 2, c: 3 } }, second: { x: [1, 2] } });
console.table([[1, 2], [3, 4]]);
console.table([{ a: 1, b: 2 }], ['b']);
console.table(new Map([['k', { v: 1 }]]));
console.table([]);
console.table('just text');
process.stdout.write('no newline, ');
process.stdout.write('then one\n', () => console.log('written'));
process.nextTick(() => console.log('tick'));
