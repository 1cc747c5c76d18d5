setTimeout(() => {
  console.log('first');
  setTimeout(() => console.log('third'));
  console.log('first ends');
});
setTimeout(() => console.log('second'));
