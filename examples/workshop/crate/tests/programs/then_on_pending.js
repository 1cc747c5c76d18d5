const { promise, resolve } = Promise.withResolvers();
promise.then((n) => n + 1).then((n) => console.log(`chained ${n}`));
promise.then((n) => console.log(`first ${n}`));
promise.then((n) => console.log(`second ${n}`));
setTimeout(() => {
  resolve(1);
  console.log('resolved');
}, 0);
