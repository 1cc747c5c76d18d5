// About N calls, of the naive Fibonacci function.
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
let sum = 0;
for (let calls = 0; calls < N; calls += 21_891) sum += fib(20);
console.log(sum);
