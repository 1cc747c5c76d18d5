// hosts: browser
const { port1, port2 } = new MessageChannel();
port2.addEventListener('close', () => console.log('close'));
port2.addEventListener('message', ({ data }) => console.log('message', data));
port1.postMessage('before');
port1.close();
port1.postMessage('after');
setTimeout(() => { console.log('start', 'onclose' in port2, typeof port2.on); port2.start(); }, 30);
for (const value of [new URL('a:b'), new Event('a'), () => {}, port2]) {
  try { structuredClone(value); } catch (error) { console.log(error.name, error.code); }
}
