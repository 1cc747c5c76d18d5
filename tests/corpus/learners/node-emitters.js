// hosts: node
// Emitters: old-style inheritance, errors, iteration, and the bug of emitting from a constructor.
const EventEmitter = require('events');
function Old() { EventEmitter.call(this); this.emit('ready'); process.nextTick(() => this.emit('ready', 'late')); }
require('util').inherits(Old, EventEmitter);
const old = new Old().on('ready', function (when) { console.log('ready', when, this === old); });
old.once('x', function first() {}).on('x', () => {});
console.log(new Old(), old.eventNames(), old.listenerCount('x'), old.listeners('x'));
try { old.emit('error', new Error('nobody listens')); } catch (error) { console.log(error.message); }
try { old.emit('error', 'text'); } catch (error) { console.log(error.code, error.message); }
old.on('newListener', (name) => console.log('adding', name)).on('removeListener', (name) => console.log('removing', name));
old.removeAllListeners('x');
const feed = new EventEmitter({ captureRejections: true });
feed.on('job', async () => { throw new Error('async listener'); }).on('error', (error) => console.log('captured', error.message));
feed.emit('job');
const lines = new EventEmitter();
(async () => {
  for await (const [line] of EventEmitter.on(lines, 'line')) { console.log(line); if (line === 'c') break; }
  console.log('listeners left', lines.listenerCount('line'));
})();
setImmediate(() => { lines.emit('line', 'a'); lines.emit('line', 'b'); queueMicrotask(() => console.log('microtask')); });
setImmediate(() => lines.emit('line', 'c'));
process.once('exit', (code) => console.log('exit', code, process.exitCode, process.hrtime().length, typeof process.hrtime.bigint()));
