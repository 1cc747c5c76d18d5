console.log('A festa começa');
setTimeout(() => console.log('Máquina de fumaça pronta!'), 2000);
console.log('O DJ já está tocando');
