const { fork } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
const { setTimeout: sleep } = require('node:timers/promises');

async function main(count) {
  let held = 0;
  const server = net.createServer((stream) => {
    stream.pipe(stream);
    if (++held === count) console.log(`holding ${count} connections on one thread`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  let beats = 0;
  const heart = setInterval(() => beats++, 10);
  const [status] = await once(fork(__filename, [count, server.address().port]), 'exit');
  if (status !== 0) throw new Error('the clients failed');
  console.log('every one was echoed');
  console.log(`the timer ${beats > 0 ? 'kept firing' : 'never fired'}`);
  clearInterval(heart);
  server.close();
}

// The clients: open every connection, idle, and use each again before closing any.
async function visit(port, count) {
  const ping = (stream) => {
    stream.write('ping');
    return once(stream, 'data');
  };
  const streams = [];
  while (streams.length < count) {
    streams.push(net.connect(port, '127.0.0.1'));
    await ping(streams.at(-1));
  }
  await sleep(200);
  await Promise.all(streams.map(ping));
  streams.forEach((stream) => stream.end());
}

const [count = 10_000, port] = process.argv.slice(2).map(Number);
if (port) visit(port, count);
else main(count);
