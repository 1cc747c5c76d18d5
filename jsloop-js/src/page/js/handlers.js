// The `on…` properties and attributes, and the events that jsloop could never fire.

const { defineHandler } = load('event_target');

const TYPES = `abort animationcancel animationend animationiteration animationstart auxclick
  beforeinput blur cancel canplay canplaythrough change click close contextmenu copy
  cut dblclick drag dragend dragenter dragleave dragover dragstart drop ended error
  focus gotpointercapture input invalid keydown keypress keyup load loadeddata
  loadedmetadata loadstart lostpointercapture mousedown mouseenter mouseleave
  mousemove mouseout mouseover mouseup paste pause play playing pointercancel
  pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerup
  progress reset resize scroll scrollend select selectionchange selectstart submit
  timeupdate toggle transitioncancel transitionend transitionrun transitionstart wheel`.split(/\s+/);
const WINDOW_TYPES = [
  'beforeunload',
  'hashchange',
  'message',
  'offline',
  'online',
  'pagehide',
  'pageshow',
  'popstate',
  'rejectionhandled',
  'storage',
  'unhandledrejection',
  'unload',
];
/** On `<body>`, the handlers of these belong to the window. */
const FROM_BODY = ['blur', 'error', 'focus', 'load', 'resize', 'scroll', ...WINDOW_TYPES];
const OF_LOADING = ['DOMContentLoaded', 'load', 'pageshow', 'readystatechange'];

/** @param {object} prototype @param {string[]} more */
function defineHandlers(prototype, more = []) {
  for (const type of [...TYPES, ...more]) defineHandler(prototype, type);
}

/**
 * Makes an attribute such as `onclick="save()"` a handler. It is compiled when it is first called.
 * @param {Element} element
 * @param {string} name
 */
function setFromAttribute(element, name) {
  const { attribute, handleOf, is, wrap } = load('tree');
  const code = attribute(element, name);
  const isForWindow = is(element, 'body') && FROM_BODY.includes(name.slice(2));
  if (!isForWindow && !TYPES.includes(name.slice(2))) return;
  const target = isForWindow ? load('window').window : element;
  if (code === null) return void (target[name] = null);

  const line = host.loader.lineOf(handleOf(element)) ?? host.place()?.line ?? 1;
  // A name in it is looked up on the element, then on its form, then on the document.
  const source = `(function ${name}(event) { with (arguments[1]) { ${code}\n} })`;
  const owners = () => (isForWindow ? [] : [element, element.form, wrap(0)].filter(Boolean));
  const ownerOf = (key) =>
    owners().find((owner) => key in owner && !owner[Symbol.unscopables]?.[key]);
  const read = (key) => {
    const value = ownerOf(key)?.[key];
    return typeof value === 'function' ? value.bind(ownerOf(key)) : value;
  };
  const scope = new Proxy(
    {},
    {
      has: (_, key) => ownerOf(key) !== undefined,
      get: (_, key) => (key === Symbol.unscopables ? undefined : read(key)),
      set: (_, key, value) => Reflect.set(ownerOf(key), key, value),
    },
  );
  let compiled;
  const handler = (event) =>
    (compiled ??= host.loader.runInline(source, false, line, 1)).call(target, event, scope);
  lines.set(target, { ...lines.get(target), [name.slice(2)]: line });
  target[name] = handler;
}

/**
 * The line of each `on…` attribute, by its target and its event.
 * @type {WeakMap<object, Record<string, number>>}
 */
const lines = new WeakMap();

/** @param {EventTarget} target @param {string} type */
function noteListener(target, type) {
  if (OF_LOADING.includes(type)) host.loader.notice();
  // A program that waits for one of these would end early, with an order that looks complete.
  if (/^(?:transition|animation)(?:start|end|run|iteration)$/.test(type)) {
    throw host.unsupported(`the ${type} event: it runs no CSS animations`);
  }
  if (type === 'hashchange' || type === 'popstate')
    throw host.unsupported(`the ${type} event: its page has no address`);
  const loadsSomething = /^(?:audio|embed|iframe|img|link|object|source|style|svg|video)$/.test(
    target === globalThis ? '' : target.localName,
  );
  if (loadsSomething && /^(?:load|error|canplay|ended)/.test(type)) {
    throw host.unsupported(`the ${type} event of <${target.localName}>: it loads only scripts`);
  }
}

/** @param {EventTarget} target @param {string} type @returns {number | undefined} */
const lineOfAttribute = (target, type) => lines.get(target)?.[type];

return { WINDOW_TYPES, FROM_BODY, defineHandlers, setFromAttribute, noteListener, lineOfAttribute };
