process.nextTick(() => console.log('plain tick'));
console.log('plain');
