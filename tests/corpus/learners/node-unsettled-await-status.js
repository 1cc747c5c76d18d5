// hosts: esm
// The exit listener already sees the status for a top-level await that never resumed.
process.on('exit', (code) => console.log('exit', code));
await new Promise(() => {});
