function contest(place) {
  queueMicrotask(() => console.log(`${place}: microtask`));
  process.nextTick(() => console.log(`${place}: tick`));
}

contest('top level');
setTimeout(() => contest('timer'), 0);
