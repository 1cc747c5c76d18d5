// Takes N items from an async generator.
async function* count() {
  for (let i = 0; i < N; i++) yield i;
}
(async () => {
  let sum = 0;
  for await (const n of count()) sum += n;
  console.log(sum);
})();
