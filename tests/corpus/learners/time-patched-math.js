// hosts: node
// A loop calls the Math that the program has put in place.
let calls = 0;
Math.random = () => ++calls;
for (let i = 0; i < 2000; i++) Math.random();
console.log(calls);
