async function returnsPromise() {
  return Promise.resolve('return promise');
}

async function returnsAwaited() {
  return await Promise.resolve('return await promise');
}

async function returnsValue() {
  return 'return value';
}

let ruler = Promise.resolve();
for (let step = 1; step <= 3; step++) {
  ruler = ruler.then(() => console.log(`step ${step}`));
}

returnsPromise().then((text) => console.log(text));
returnsAwaited().then((text) => console.log(text));
returnsValue().then((text) => console.log(text));
