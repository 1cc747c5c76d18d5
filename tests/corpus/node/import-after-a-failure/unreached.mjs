import './slow.mjs';
console.log('unreached runs');
