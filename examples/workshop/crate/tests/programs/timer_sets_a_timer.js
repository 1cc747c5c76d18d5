setTimeout(() => {
  console.log('100 ms');
  setTimeout(() => console.log('100 ms and 200 more'), 200);
}, 100);
setTimeout(() => console.log('250 ms'), 250);
setTimeout(() => console.log('500 ms'), 500);
