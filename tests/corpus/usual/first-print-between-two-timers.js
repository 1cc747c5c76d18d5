// hosts: node
// The second timer starts its delay after the slow print.
setTimeout(() => console.log('2 ms'), 2);
console.log('between');
setTimeout(() => console.log('0 ms'), 0);
