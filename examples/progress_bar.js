document.body.innerHTML = '<p id="label">Ready</p><progress id="bar" max="4" value="0"></progress>';

function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));

async function fill(name, pause) {
  label.textContent = name;
  bar.value = 0;
  let seen = 0;
  frame().then(() => (seen = bar.value));
  for (let done = 1; done <= 4; done++) {
    blockFor(40);
    bar.value = done;
    await pause();
  }
  await frame();
  console.log(`${name}: the bar ${seen === 4 ? 'jumped to the end' : 'moved'}`);
}

async function main() {
  await fill('microtasks', () => null);
  await fill('timers', () => new Promise((resolve) => setTimeout(resolve, 0)));
  await fill('frames', frame);
}

main();
