// hosts: node
// Node answers a data: URL in microtasks, with no trip through the loop.
setImmediate(() => console.log('immediate'));
fetch('data:,a').then((response) => { console.log('answer'); return response.text(); }).then(console.log);
fetch('not a URL').catch((error) => console.log(error.message));
let ruler = Promise.resolve();
for (let n = 1; n <= 9; n++) ruler = ruler.then(() => console.log('step', n));
