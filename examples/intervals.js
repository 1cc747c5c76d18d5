let runs = 0;
function onInterval() {
  const run = ++runs;
  if (run === 2) {
    clearInterval(timer);
  }
  setTimeout(() => console.log(`timeout from run ${run}`), 100);
  queueMicrotask(() => console.log(`microtask from run ${run}`));
  console.log(`run ${run}`);
}
const timer = setInterval(onInterval, 100);
