// hosts: browser
const say = (line) => () => console.log(line);
setTimeout(() => {
  scheduler.postTask(say('background'), { priority: 'background' });
  requestIdleCallback(say('idle'));
  setTimeout(say('first timer'));
  scheduler.postTask(say('user-visible'));
  scheduler.postTask(say('user-blocking'), { priority: 'user-blocking' });
  setTimeout(say('second timer'));
  scheduler.yield().then(say('continuation'));
}, 50);
