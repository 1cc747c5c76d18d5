// hosts: browser
// A zero timer and a message are both ordinary tasks.
setTimeout(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => console.log('message');
  setTimeout(() => console.log('timer set before'), 0);
  channel.port2.postMessage(null);
  setTimeout(() => console.log('timer set after'), 0);
  Promise.resolve().then(() => console.log('then'));
}, 50);
