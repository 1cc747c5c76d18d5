setTimeout(() => console.log('timer'), 0);
queueMicrotask(() => {
  console.log('first');
  queueMicrotask(() => console.log('third'));
});
queueMicrotask(() => console.log('second'));
