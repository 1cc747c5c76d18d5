// hosts: esm
// After a top-level await, the throw takes one more step to reach the loader.
process.on('uncaughtException', (error, origin) => console.log(error, origin));
let ruler = Promise.resolve();
for (let n = 1; n <= 8; n++) ruler = ruler.then(() => console.log('step', n));
await null;
throw 'later';
