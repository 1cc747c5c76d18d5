// hosts: browser
let isOver = false;
requestAnimationFrame(() => console.log('frame after the flood:', isOver));
(async () => {
  for (const end = performance.now() + 50; performance.now() < end; ) await null;
  isOver = true;
})();
