// JavaScript has no polling of its own, so this is a small executor for one future.
function run(poll, then) {
  const step = () => {
    if (poll(() => queueMicrotask(step))) then();
  };
  step();
}

const bell = { rung: false, wake: null };

function ring() {
  bell.rung = true;
  bell.wake?.();
  console.log('rung');
}

function heard(wake) {
  if (bell.rung) {
    console.log('polled: ready');
    return true;
  }
  console.log('polled: pending');
  bell.wake = wake;
  return false;
}

setTimeout(ring, 10);
run(heard, () => console.log('door opened'));
