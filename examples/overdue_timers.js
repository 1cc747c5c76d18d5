function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

setTimeout(() => console.log('10 ms, due at 10'), 10);
setTimeout(() => console.log('30 ms, due at 30'), 30);
blockFor(50);
setTimeout(() => console.log('10 ms, due at 60'), 10);
blockFor(30);
