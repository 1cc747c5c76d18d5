console.log('1 sync');
setTimeout(() => console.log('4 macrotask'), 0);
Promise.resolve().then(() => console.log('2 microtask (Promise)'));
queueMicrotask(() => console.log('3 microtask (queueMicrotask)'));
