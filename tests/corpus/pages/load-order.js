// hosts: browser
const say = (line) => () => console.log(line);
addEventListener('load', say('load'));
document.addEventListener('DOMContentLoaded', () => {
  console.log('DOMContentLoaded');
  setTimeout(say('timer from DOMContentLoaded'));
});
document.onreadystatechange = () => console.log(document.readyState);
setTimeout(say('timer'));
scheduler.postTask(say('background'), { priority: 'background' });
queueMicrotask(() => setTimeout(say('timer from a microtask')));
console.log(document.readyState);
