console.log('1 - Síncrono: a festa começa');
setTimeout(() => console.log('6 - Macrotask: trabalho do roadie concluído'), 0);
Promise.resolve()
  .then(() => console.log('4 - Microtask: convidado VIP chega'))
  .then(() => console.log('5 - Microtask: VIP recebe sua bebida'));
setTimeout(() => console.log('7 - Macrotask: segundo roadie concluído'), 0);
console.log('2 - Síncrono: DJ continua tocando');
console.log('3 - Síncrono: call stack esvazia');
