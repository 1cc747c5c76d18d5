// Awaits N calls of an async function, one after another.
const double = async (n) => 2 * n;
(async () => {
  let sum = 0;
  for (let i = 0; i < N; i++) sum += await double(i);
  console.log(sum);
})();
