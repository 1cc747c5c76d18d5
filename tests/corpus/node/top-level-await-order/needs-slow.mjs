import './slow.mjs';
console.log('needs slow');
