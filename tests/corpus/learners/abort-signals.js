// hosts: node esm browser
// Combined signals, onabort, and listeners that a signal removes.
const first = new AbortController();
const either = AbortSignal.any([first.signal, new AbortController().signal]);
either.onabort = (event) => console.log('either', event.type, either.reason.message);
first.signal.addEventListener('abort', () => console.log('first; either is', either.aborted));
const bus = new EventTarget();
bus.addEventListener('note', (event) => console.log('note', event.detail, event.target === bus), { signal: first.signal });
bus.addEventListener('note', { handleEvent(event) { event.preventDefault(); event.stopImmediatePropagation(); } });
bus.addEventListener('note', () => console.log('never'));
console.log(bus.dispatchEvent(new CustomEvent('note', { detail: 1, cancelable: true })));
first.abort(new Error('enough'));
console.log(bus.dispatchEvent(new CustomEvent('note', { detail: 2 })));
try { either.throwIfAborted(); } catch (error) { console.log('thrown', error.message); }
