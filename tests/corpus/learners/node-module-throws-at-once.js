// hosts: esm
// A module's throw is raised four steps later.
process.on('uncaughtException', (error, origin) => console.log(error, origin));
let ruler = Promise.resolve();
for (let n = 1; n <= 8; n++) ruler = ruler.then(() => console.log('step', n));
throw 'at once';
