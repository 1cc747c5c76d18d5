function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

async function work(name, pause) {
  let fired = false;
  setTimeout(() => (fired = true), 0);
  for (let slice = 0; slice < 5; slice++) {
    blockFor(5);
    await pause();
  }
  console.log(`${name}: the timer ${fired ? 'got in' : 'is still waiting'}`);
}

async function main() {
  await work('awaiting null', () => null);
  await work('awaiting a task', () => new Promise((resolve) => setImmediate(resolve)));
}

main();
