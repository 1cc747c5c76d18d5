const shared = 1;
console.log('first.js', document.getElementById('text'));
