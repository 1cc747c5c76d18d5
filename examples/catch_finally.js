let ruler = Promise.resolve();
for (let step = 1; step <= 6; step++) {
  ruler = ruler.then(() => console.log(`step ${step}`));
}

Promise.reject(new Error('no coffee'))
  .then((drink) => `hot ${drink}`)
  .catch((error) => {
    console.log(`catch: ${error.message}`);
    return 'tea';
  })
  .finally(() => console.log('finally'))
  .then((drink) => console.log(`served ${drink}`));
