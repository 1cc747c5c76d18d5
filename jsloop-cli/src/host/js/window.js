// The window's events, and a page that holds one button.

const { Event, EventTarget, eventClass, defineHandler, fire, setParent } = load('event_target');

const ErrorEvent = eventClass('ErrorEvent', {
  error: undefined,
  message: '',
  filename: '',
  lineno: 0,
  colno: 0,
});
const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', {
  promise: undefined,
  reason: undefined,
});
const MouseEvent = eventClass('MouseEvent', { button: 0, clientX: 0, clientY: 0 });
const clickEvent = () => new MouseEvent('click', { bubbles: true, cancelable: true });
const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

class HTMLElement extends EventTarget {
  id = '';
  className = '';
  textContent = '';
  style = {};
  constructor(tagName, parent) {
    super();
    this.tagName = tagName;
    setParent(this, parent);
  }
  // Unlike a user's click this is a plain call, so no microtask runs between the listeners.
  click() {
    this.dispatchEvent(clickEvent());
  }
}
defineHandler(HTMLElement.prototype, 'click');

// Every selector finds the one button, so a second, different selector cannot be answered truly.
let selected;
function select(selector) {
  if (selector === 'body') return document.body;
  if (selector !== 'button' && (selected ??= selector) !== selector) {
    throw host.unsupported(`a second element ('${selector}'): its page holds one button`);
  }
  return button;
}

class Document extends EventTarget {
  readyState = 'loading';
  body = new HTMLElement('BODY', this);
  querySelector(selector) {
    return select(selector);
  }
  getElementById(id) {
    return select(`#${id}`);
  }
}
defineHandler(Document.prototype, 'click');
host.lacking(
  Document.prototype,
  'document',
  'createElement createTextNode querySelectorAll getElementsByClassName getElementsByTagName write',
);

const document = new Document();
const button = new HTMLElement('BUTTON', document.body);
setParent(document, globalThis);

// The `onX` properties of the window. The globals of those names lead here.
const handlers = {};
const forwarding = {
  addEventListener: (type, listener) => addEventListener.call(globalThis, type, listener),
};
for (const type of ['unhandledrejection', 'rejectionhandled', 'message', 'load', 'click']) {
  defineHandler(handlers, type, (handler, _, event) => handler.call(globalThis, event));
}
defineHandler(handlers, 'error', (handler, _, event) => {
  const { message, filename, lineno, colno, error } = event;
  if (handler.call(globalThis, message, filename, lineno, colno, error) === true)
    event.preventDefault();
});
Object.assign(handlers, forwarding);

let isReporting = false;

function* uncaught(error) {
  const { file: filename, line: lineno, column: colno } = host.origin(error);
  const message = `Uncaught ${typeof error === 'symbol' ? error.toString() : error}`;
  const event = new ErrorEvent('error', {
    error,
    message,
    filename,
    lineno,
    colno,
    cancelable: true,
  });
  // An error in an error listener goes straight to the console.
  if (!isReporting) {
    isReporting = true;
    yield* fire(globalThis, event);
    isReporting = false;
  }
  if (!event.defaultPrevented) host.printUncaught('Uncaught', error);
}

function reportError(error) {
  for (const step of uncaught(error)) step();
}

function* unhandled(reason, promise) {
  const event = new PromiseRejectionEvent('unhandledrejection', {
    reason,
    promise,
    cancelable: true,
  });
  yield* fire(globalThis, event);
  if (!event.defaultPrevented) host.printUncaught('Uncaught (in promise)', reason);
}

function handled(reason, promise) {
  return fire(globalThis, new PromiseRejectionEvent('rejectionhandled', { reason, promise }));
}

function postMessage(value) {
  const init = { data: load('clone').structuredClone(value), source: globalThis, origin: 'null' };
  host.postMessage(0, () => fire(globalThis, new (load('messages').MessageEvent)('message', init)));
}

function parsed() {
  document.readyState = 'interactive';
  return fire(document, new Event('DOMContentLoaded', { bubbles: true }));
}

function loaded() {
  document.readyState = 'complete';
  return fire(globalThis, new Event('load'));
}

const clicked = () => fire(button, clickEvent());

return {
  ErrorEvent,
  PromiseRejectionEvent,
  MouseEvent,
  document,
  button,
  handlers,
  addEventListener,
  removeEventListener,
  dispatchEvent,
  postMessage,
  reportError,
  uncaught,
  unhandled,
  handled,
  clicked,
  parsed,
  loaded,
};
