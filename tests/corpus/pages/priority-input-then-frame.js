// hosts: browser
// args: --click=450
const say = (line) => () => console.log(line);
const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
button.onclick = () => {
  console.log('click');
  setTimeout(say('timer from the click'));
  requestAnimationFrame(say('frame from the click'));
};
setTimeout(async () => {
  setTimeout(say('timer'));
  setTimeout(say('30 ms timer'), 30);
  scheduler.postTask(say('user-blocking'), { priority: 'user-blocking' });
  requestAnimationFrame(say('frame'));
  console.log('the flood starts');
  for (let slice = 0; slice < 70; slice++) await block(10);
}, 150);
