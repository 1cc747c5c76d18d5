// An echo server that prints its port. The comparison connects to it, and ends it.
'use strict';

const server = require('node:net').createServer({ noDelay: true }, (socket) => {
  socket.on('data', (data) => socket.write(data));
  socket.on('error', () => socket.destroy());
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 65535 }, () => {
  console.log(String(server.address().port));
});
