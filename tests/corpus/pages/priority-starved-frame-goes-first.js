// hosts: browser
const say = (line) => () => console.log(line);
const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
// The experiment starts just after a frame, once the page has settled.
const soon = (work) => setTimeout(() => requestAnimationFrame(() => setTimeout(work)), 200);
soon(() => {
  setTimeout(say('timer'));
  scheduler.postTask(say('user-blocking'), { priority: 'user-blocking' });
  requestAnimationFrame(say('frame'));
  block(150);
});
