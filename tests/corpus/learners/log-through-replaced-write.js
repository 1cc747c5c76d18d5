// hosts: node esm
// The console goes through a replaced console.log and process.stdout.write.
const log = console.log;
console.log = (...a) => log('[x]', ...a);
console.log(1);
console.count();
console.group('g');
console.table([1]);
console.groupEnd();
const w = process.stdout.write.bind(process.stdout);
process.stdout.write = (s) => w('>' + s);
log('through');
