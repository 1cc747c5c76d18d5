// hosts: browser
// Globals, numbered timers, frames, and the window's handlers.
var shared = 1;
console.log(window.shared, this === window, typeof process, typeof require, typeof setImmediate);
console.log(typeof setTimeout(function () { console.log('this is window:', this === window); }, 10));
setTimeout(console.log('called too early'), 10);
window.onerror = (message) => { console.log('onerror', message); return true; };
window.onunhandledrejection = (event) => { console.log('unhandled', event.reason); event.preventDefault(); };
document.addEventListener('DOMContentLoaded', () => console.log('parsed'));
setTimeout(() => {
  cancelAnimationFrame(requestAnimationFrame(() => console.log('cancelled')));
  let time;
  requestAnimationFrame((now) => {
    time = now;
    queueMicrotask(() => console.log('microtask'));
    requestAnimationFrame((next) => { console.log('next frame', next > now); Promise.reject('why'); });
  });
  requestAnimationFrame((now) => { console.log('same frame', now === time); null.x; });
}, 60);
document.body.addEventListener('click', () => { console.log('body'); queueMicrotask(() => console.log('after click')); });
document.addEventListener('click', (event) => console.log('document', event.isTrusted));
document.addEventListener('click', () => console.log('capture'), true);
document.body.click();
