// The sieve of Eratosthenes, up to N.
const isComposite = new Uint8Array(N + 1);
let primes = 0;
for (let i = 2; i <= N; i++) {
  if (isComposite[i]) continue;
  primes++;
  for (let multiple = i * i; multiple <= N; multiple += i) isComposite[multiple] = 1;
}
console.log(primes);
