console.log('1 - Início');
setTimeout(() => console.log('5 - Macrotask (setTimeout)'), 0);
Promise.resolve()
  .then(() => console.log('3 - Microtask 1 (Promise)'))
  .then(() => console.log('4 - Microtask 2 (Promise encadeada)'));
console.log('2 - Fim do código síncrono');
