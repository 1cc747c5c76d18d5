import './middle.mjs';
console.log('deep runs at', step);
