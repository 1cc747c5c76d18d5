// A chain of N thens.
let chain = Promise.resolve(0);
for (let i = 0; i < N; i++) chain = chain.then((n) => n + 1);
chain.then(console.log);
