await null;
console.log('slow ends');
