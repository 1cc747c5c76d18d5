// Long puzzles, the screens that they are presented on, and a look at what is cut off there.

export const SIZES = [
  [1280, 720],
  [1024, 768],
  [700, 500],
  [375, 667],
  [320, 568],
];

export const PUZZLES = {
  everything: `const sleep = (ms, v) => new Promise((resolve) => setTimeout(resolve, ms, v));
async function async1() {
  console.log('async1 start');
  await async2();
  console.log('async1 end');
}
async function async2() {
  console.log('async2');
  return Promise.resolve(2);
}
console.log('script start');
setTimeout(() => console.log('timeout 0'), 0);
setTimeout(() => console.log('timeout 3'), 3);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
async1();
const failing = Promise.reject(new Error('no'));
failing.then(() => console.log('skipped')).catch((e) => console.log('caught')).finally(() => console.log('finally'));
for (var i = 0; i < 4; i++) setTimeout(() => console.log('var', i), 20);
Promise.all([sleep(10, 'a'), sleep(30, 'b')]).then((all) => console.log(all));
new Promise((resolve) => {
  console.log('promise1');
  resolve();
}).then(() => console.log('promise2'));
console.log('script end');`,
  lostUpdate: `let balance = 100;
async function withdraw(amount) {
  const seen = balance;
  await null;
  balance = seen - amount;
  console.log(\`took \${amount}, and now the balance of the account is \${balance}\`);
}
withdraw(10);
withdraw(20);`,
  race: `setTimeout(function afterTheTimeout() { console.log('timeout'); }, 0);
setImmediate(function inTheCheckPhase() { console.log('immediate'); });
for (let i = 0; i < 9; i++) process.nextTick(() => queueMicrotask(() => console.log(i)));`,
  pool: `const { pbkdf2 } = require('node:crypto');
for (let i = 1; i <= 5; i++) pbkdf2('a', 'b', 1000 * i, 8, 'sha256', () => console.log('hash', i));
require('node:fs/promises').stat('.').then(() => console.log('stat'));
setImmediate(() => console.log('immediate'));`,
  page: `document.body.innerHTML = '<h1>Progress</h1><p id=bar></p><img src=http://127.0.0.1:9/x>' +
  '<script>parent.document.title = "ran"</script>';
const bar = document.getElementById('bar');
new MutationObserver(() => console.log('mutated')).observe(bar, { childList: true });
requestAnimationFrame(() => console.log('frame'));
scheduler.postTask(() => console.log('background'), { priority: 'background' });
scheduler.postTask(() => console.log('urgent'), { priority: 'user-blocking' });
(async () => {
  for (let i = 1; i <= 3; i++) {
    bar.textContent = 'done ' + i;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
})();`,
};

/** Runs in the page. Goes through every step, and lists the first few things that cannot be seen. */
export function cutOff() {
  const faults = [];
  const scrubber = document.querySelector("[type=range]");
  const hiddenBy = (element) => {
    const box = element.getBoundingClientRect();
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      const isRoot = outer === document.documentElement;
      if (!isRoot && getComputedStyle(outer).overflow === "visible") continue;
      const room = isRoot
        ? new DOMRect(0, 0, innerWidth, innerHeight)
        : outer.getBoundingClientRect();
      // Of something that is taller than its pane, the start will do.
      const bottom =
        box.height > room.height && element.matches(".line, .entry") ? box.top + 14 : box.bottom;
      const isInside =
        box.top >= room.top - 1 &&
        bottom <= room.bottom + 1 &&
        box.left >= room.left - 1 &&
        box.right <= room.right + 1;
      if (!isInside) return outer;
    }
  };
  const wanted = ".words p, .controls button, .line.lit, .named, .frame:first-child, .entry.fresh";
  for (let step = 0; step <= scrubber.max && faults.length < 5; step++) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
    for (const element of document.querySelectorAll(wanted)) {
      const outer = hiddenBy(element);
      if (outer) faults.push(`step ${step}: "${element.textContent}" by ${outer.className}`);
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push(`step ${step} scrolls`);
  }
  return faults;
}
