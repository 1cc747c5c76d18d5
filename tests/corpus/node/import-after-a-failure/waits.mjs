import './slow.mjs';
console.log('waits runs');
