// hosts: browser
const say = (line) => () => console.log(line);
const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
setTimeout(() => {
  setTimeout(say('10 ms'), 10);
  setTimeout(say('30 ms'), 30);
  requestIdleCallback((deadline) => console.log(deadline.didTimeout, deadline.timeRemaining()), { timeout: 20 });
  requestIdleCallback((deadline) => console.log(deadline.didTimeout, deadline.timeRemaining() <= 50));
  cancelIdleCallback(requestIdleCallback(say('never')));
  scheduler.postTask(say('background'), { priority: 'background' });
  block(60);
}, 100);
