// hosts: browser
const say = (line) => () => console.log(line);
const post = (priority) => scheduler.postTask(say(`  ${priority} task`), { priority });
const pause = () => new Promise((resolve) => setTimeout(resolve, 40));
(async () => {
  for (const priority of ['background', 'user-visible', 'user-blocking']) {
    await pause();
    await scheduler.postTask(async () => {
      await pause();
      ['background', 'user-visible', 'user-blocking'].forEach(post);
      await scheduler.yield();
      console.log(`${priority} goes on`);
    }, { priority });
  }
  await pause();
  scheduler.postTask(() => setTimeout(async () => {
    post('user-visible');
    await scheduler.yield();
    console.log('a timer inherits nothing');
  }), { priority: 'background' });
  await pause();
  requestIdleCallback(async () => {
    post('background');
    post('user-visible');
    await scheduler.yield();
    console.log('the idle callback goes on');
  });
})();
