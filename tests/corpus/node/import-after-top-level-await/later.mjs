import name, { count, raise } from './counter.mjs';
raise();
console.log(name, count);
