// A module that is required while it runs gives what it has exported so far.
const a = require('./a');
console.log('main', a, require('./b.js'), require('./a.js') === a);
console.log(require.main === module, module.id, module.loaded, module.children.length, this === exports);
process.nextTick(() => console.log('loaded', module.loaded));
