// hosts: node browser
const log = console.log, target = new EventTarget();
const listen = (type, name, work, options) => {
  const listener = (event) => { log(type, name, event.currentTarget === target, event.eventPhase); work?.(event); };
  target.addEventListener(type, listener, options);
  return listener;
};
listen('grow', 'first', () => listen('grow', 'added by the first'));
listen('grow', 'last', undefined, { capture: true });
target.dispatchEvent(new Event('grow'));

listen('passive', 'only', (event) => event.preventDefault(), { passive: true });
log(target.dispatchEvent(new Event('passive', { cancelable: true })));

const captured = listen('remove', 'captured', undefined, true);
target.removeEventListener('remove', captured, true);
target.dispatchEvent(new Event('remove'));

const silenced = new Event('silence');
listen('silence', 'first', (event) => event.stopImmediatePropagation(), { once: true });
listen('silence', 'second');
target.dispatchEvent(silenced);
target.dispatchEvent(silenced);
log(silenced.cancelBubble, silenced.target === target, silenced.composedPath().length);

const [one, two] = [new AbortController(), new AbortController()];
const either = AbortSignal.any([AbortSignal.any([one.signal]), two.signal]);
either.onabort = () => log('replaced');
either.addEventListener('abort', (event) => log('either', event.isTrusted));
either.onabort = null;
either.onabort = () => log('handler');
one.signal.addEventListener('abort', (event) => { log('source', either.aborted); event.stopImmediatePropagation(); });
listen('bound', 'to a signal', undefined, { signal: one.signal });
target.addEventListener('bound', { handleEvent() { log('object', this !== target); } });
one.abort();
target.dispatchEvent(new Event('bound'));
