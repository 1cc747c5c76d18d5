async function work() {
  console.log('first half');
  await scheduler.yield();
  console.log('second half');
}

requestIdleCallback(() => console.log('idle callback'));
scheduler.postTask(() => console.log('background task'), { priority: 'background' });
setTimeout(() => console.log('timer'), 0);
scheduler.postTask(() => console.log('user-blocking task'), { priority: 'user-blocking' });
work();
