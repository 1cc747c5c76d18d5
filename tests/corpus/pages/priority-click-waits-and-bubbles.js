// hosts: browser
// args: --click=400
const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
const hear = (name) => () => {
  console.log(name, 'after the long task:', isOver);
  queueMicrotask(() => console.log('microtask'));
};
let isOver = false;
button.onclick = hear('button');
window.addEventListener('click', hear('window'));
setTimeout(() => {
  block(600);
  isOver = true;
}, 150);
