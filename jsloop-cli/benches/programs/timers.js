// Sets N timers, each of which queues a tick.
let ticks = 0;
for (let i = 0; i < N; i++) setTimeout(() => process.nextTick(() => ticks++), i % 10);
process.on('exit', () => console.log(ticks));
