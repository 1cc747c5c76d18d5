// The window: its events, its errors and its dialogs.

const { expose } = load('define');
const { EventTarget, currentEvent, defineHandler, fire, hooks, runSteps } = load('event_target');
const { WINDOW_TYPES, defineHandlers, noteListener } = load('handlers');

class Window extends EventTarget {
  constructor() {
    throw new TypeError('Illegal constructor');
  }
  /** @param {string} type */
  [hooks.listenersChanged](type) {
    noteListener(globalThis, type);
  }
}
expose(Window);
defineHandlers(Window.prototype, WINDOW_TYPES);
defineHandler(Window.prototype, 'error', (handler, target, event) => {
  if (!(event instanceof load('ui_events').ErrorEvent)) return handler.call(target, event);
  const { message, filename, lineno, colno, error } = event;
  if (handler.call(target, message, filename, lineno, colno, error) === true)
    event.preventDefault();
});

// The object that names the page's elements stays between the window's class and EventTarget.
const namedElements = Object.getPrototypeOf(globalThis);
Object.setPrototypeOf(namedElements, EventTarget.prototype);
Object.setPrototypeOf(Window.prototype, namedElements);
Object.setPrototypeOf(globalThis, Window.prototype);

/** These two are always strings, which is why `var name = 5` in a page gives "5". */
const strings = { name: '', status: '' };

/** Where the globals that are not plain variables are read and written. */
const properties = new Proxy(strings, {
  get(_, key) {
    if (key === 'event') return 'event' in strings ? strings.event : currentEvent();
    return strings[key] ?? Reflect.get(Window.prototype, key, globalThis);
  },
  set(_, key, value) {
    if (key.startsWith('on')) return Reflect.set(Window.prototype, key, value, globalThis);
    strings[key] = key === 'event' ? value : `${value}`;
    return true;
  },
});

let isReporting = false;

/**
 * The steps of reporting a throw.
 * @param {unknown} error
 */
function* uncaught(error) {
  const message = `Uncaught ${typeof error === 'symbol' ? error.toString() : safely(error)}`;
  const init = { ...host.originOf(error), error, message, cancelable: true };
  const event = new (load('ui_events').ErrorEvent)('error', init);
  // An error in an error listener goes straight to the console.
  if (!isReporting) {
    isReporting = true;
    yield* fire(globalThis, event);
    isReporting = false;
  }
  host.printUncaught('Uncaught', error, event.defaultPrevented);
}

/**
 * An object with no prototype cannot be made a string.
 * @param {unknown} error
 */
function safely(error) {
  try {
    return `${error}`;
  } catch {
    return '[object Object]';
  }
}

/** @param {unknown} reason @param {Promise<unknown>} promise */
function* unhandled(reason, promise) {
  const init = { reason, promise, cancelable: true };
  const event = new (load('ui_events').PromiseRejectionEvent)('unhandledrejection', init);
  yield* fire(globalThis, event);
  host.printUncaught('Uncaught (in promise)', reason, event.defaultPrevented);
}

/** @param {unknown} reason @param {Promise<unknown>} promise */
function handled(reason, promise) {
  return fire(
    globalThis,
    new (load('ui_events').PromiseRejectionEvent)('rejectionhandled', { reason, promise }),
  );
}

/**
 * Says on stderr what the user is taken to answer.
 * @template T
 * @param {string} dialog
 * @param {unknown} question
 * @param {T} answer
 */
function answered(dialog, question, answer) {
  host.write(
    2,
    `${dialog}(${JSON.stringify(`${question}`)}) is answered with ${JSON.stringify(answer)}\n`,
  );
  return answer;
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

return {
  Window,
  window: globalThis,
  properties,
  addEventListener,
  removeEventListener,
  dispatchEvent,
  uncaught,
  unhandled,
  handled,
  /** @param {unknown} error */
  reportError(error) {
    runSteps(uncaught(error));
  },
  /**
   * @param {unknown} message
   * @param {string | StructuredSerializeOptions} [target]
   * @param {object[]} [transfer]
   */
  postMessage(message, target, transfer) {
    const { clone, transferList } = load('clone');
    const { data, ports } = clone(
      message,
      transferList(typeof target === 'string' ? transfer : target),
    );
    const init = { data, ports, source: globalThis, origin: 'null' };
    host.postMessage(0, 'message', () =>
      fire(globalThis, new (load('messages').MessageEvent)('message', init)),
    );
  },
  /** @param {unknown[]} given */
  alert(...given) {
    host.alert(given.length > 0 ? `${given[0]}` : '');
  },
  confirm: (question = '') => answered('confirm', question, host.confirmAnswer),
  prompt: (question = '', suggested = '') =>
    answered('prompt', question, host.promptAnswer ?? `${suggested}`),
};
