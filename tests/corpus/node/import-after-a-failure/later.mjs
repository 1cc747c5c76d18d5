import './waits.mjs';
console.log('later runs');
