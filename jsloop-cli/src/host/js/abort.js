// AbortController and AbortSignal.

const { Event, EventTarget, defineHandler, fire } = load('event_target');
const { DOMException } = load('errors');

const permit = Symbol('permit');
const defaultReason = () =>
  new DOMException(
    host.isBrowser ? 'signal is aborted without reason' : 'This operation was aborted',
    'AbortError',
  );

// Marks a signal and those that follow it as aborted, and gives the steps that tell the listeners.
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  #followers = [];
  static {
    abort = function* (signal, reason) {
      const reached = [signal];
      const fresh = [];
      for (const next of reached) {
        if (next.#aborted) continue;
        next.#aborted = true;
        next.#reason = reason;
        fresh.push(next);
        reached.push(...next.#followers);
      }
      for (const next of fresh) yield* fire(next, new Event('abort'));
    };
  }
  constructor(given) {
    if (given !== permit) throw new TypeError('Illegal constructor');
    super();
  }
  get aborted() {
    return this.#aborted;
  }
  get reason() {
    return this.#reason;
  }
  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }
  static abort(reason = defaultReason()) {
    const controller = new AbortController();
    controller.abort(reason);
    return controller.signal;
  }
  static timeout(delay) {
    const signal = new AbortSignal(permit);
    const message = host.isBrowser
      ? 'signal timed out'
      : 'The operation was aborted due to timeout';
    host.signalTimeout(delay, () => abort(signal, new DOMException(message, 'TimeoutError')));
    return signal;
  }
  static any(sources) {
    const signals = [...sources];
    const early = signals.find((source) => source.aborted);
    if (early) return AbortSignal.abort(early.reason);
    const signal = new AbortSignal(permit);
    for (const source of signals) source.#followers.push(signal);
    return signal;
  }
  [host.custom]() {
    return host.shownAs(this, ['aborted']);
  }
}
defineHandler(AbortSignal.prototype, 'abort');

class AbortController {
  #signal = new AbortSignal(permit);
  get signal() {
    return this.#signal;
  }
  abort(reason = defaultReason()) {
    for (const step of abort(this.#signal, reason)) step();
  }
  [host.custom]() {
    return host.shownAs(this, ['signal']);
  }
}

host.tag(AbortController, AbortSignal);
return { AbortController, AbortSignal };
