function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

async function work(name, pause) {
  let drawn = false;
  requestAnimationFrame(() => (drawn = true));
  for (let slice = 0; slice < 10; slice++) {
    blockFor(30);
    await pause();
  }
  console.log(`${name}: ${drawn ? 'the page was drawn' : 'no frame in 300 ms'}`);
}

async function main() {
  await work('awaiting null', () => null);
  await work('awaiting a timer', () => new Promise((resolve) => setTimeout(resolve, 0)));
}

main();
