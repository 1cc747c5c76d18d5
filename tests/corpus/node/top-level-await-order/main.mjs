import './needs-slow.mjs';
import './quick.mjs';
import './plain.mjs';
process.nextTick(() => console.log('main tick'));
queueMicrotask(() => console.log('main microtask'));
console.log('main');
