// Prints N lines.
for (let i = 0; i < N; i++) console.log('line', i, { isEven: i % 2 === 0 });
