// hosts: node
const channels = ['a', 'b', 'c'].map((name) => ({ name, ...new MessageChannel() }));
for (const { name, port1, port2 } of channels) {
  port1.once('close', () => { console.log(name, 1); Promise.resolve().then(() => console.log('microtask')); });
  port2.once('close', () => console.log(name, 2));
  if (name !== 'b') port2.ref();
  port1.close();
}
