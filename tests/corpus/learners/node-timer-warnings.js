// hosts: node
// Delays that are too long, negative or no number are warned of.
process.on('warning', (w) => console.log(w.name, w.message));
setTimeout(() => console.log('big'), 2 ** 31);
process.emitWarning('w', 'Mine');
setTimeout(() => {}, -1);
setTimeout(() => {}, NaN);
console.log('s');
