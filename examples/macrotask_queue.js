console.log('1 - DJ abre o set');
setTimeout(() => console.log('3 - Primeiro pedido da fila'), 0);
setTimeout(() => console.log('4 - Segundo pedido da fila'), 0);
console.log('2 - DJ termina a abertura');
