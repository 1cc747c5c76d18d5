const { promise, resolve } = Promise.withResolvers();
resolve(Promise.resolve('adopted'));
promise.then((text) => console.log(text));

Promise.resolve()
  .then(() => Promise.resolve('returned'))
  .then((text) => console.log(text));

let ruler = Promise.resolve();
for (let step = 1; step <= 4; step++) ruler = ruler.then(() => console.log(`step ${step}`));
