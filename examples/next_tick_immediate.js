process.nextTick(() => console.log('nextTick fires before other microtasks'));
setImmediate(() => console.log('setImmediate fires after I/O callbacks in the current loop iteration'));
