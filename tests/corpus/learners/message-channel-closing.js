// hosts: node browser
// Closing the sender loses nothing. Closing the receiver does, unless Node is already delivering.
function channel(name, onMessage = () => {}) {
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = ({ data }) => { console.log(name, data); onMessage(port2); };
  port1.postMessage(1);
  port1.postMessage(2);
  return { port1, port2 };
}
channel('sender closed').port1.close();
setTimeout(() => channel('receiver closed').port2.close(), 30);
setTimeout(() => channel('closed by its listener', (port) => port.close()), 60);
