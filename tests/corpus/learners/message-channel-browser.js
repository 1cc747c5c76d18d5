// hosts: browser
// In a browser each message is a task, and a port with only addEventListener needs start().
const { port1, port2 } = new MessageChannel();
port2.addEventListener('message', ({ data }) => { console.log('a', data); queueMicrotask(() => console.log('microtask')); });
port2.addEventListener('message', ({ data }) => console.log('b', data));
port1.postMessage(1);
port1.postMessage(2);
setTimeout(() => { console.log('start'); port2.start(); }, 20);
setTimeout(() => {
  window.onmessage = (event) => console.log('window', event.data);
  postMessage('posted', '*');
  Promise.resolve().then(() => console.log('then'));
}, 60);
