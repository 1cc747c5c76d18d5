// Who listens to each event target?

const shared = load('listeners');

/**
 * @typedef {object} Listener
 * @property {string} type
 * @property {Function | { handleEvent: Function }} callback
 * @property {boolean} capture
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [isBare] it is given the event's value, as an emitter's listener is
 * @property {boolean} [isInsistent] it is the host's own, and hears even a silenced event
 * @property {boolean} [isRemoved]
 * @property {object} [place] where the program added it, if the run is being explained
 */

/** The listeners for one type of event. */
class List {
  /** @type {Set<Listener>} */
  inOrder = new Set();
  /** By callback: first those that do not capture, then those that do. */
  known = [new Map(), new Map()];
}

class TargetRecord {
  /** @type {Map<string, List>} */
  lists = new Map();
  /** What the `onTYPE` properties hold. @type {Map<string, { value: unknown, listener: Listener }>} */
  handlers = new Map();
  limit = shared.defaultLimit;
  hasWarned = false;
}

/** @type {WeakMap<object, TargetRecord>} */
const records = new WeakMap();

/** @param {object} target which becomes an event target, if it was none */
function record(target) {
  let found = records.get(target);
  if (!found) records.set(target, (found = new TargetRecord()));
  return found;
}

/**
 * @param {object} target
 * @param {string} type
 */
const listenersOf = (target, type) => [...(record(target).lists.get(type)?.inOrder ?? [])];

/** In Node a handler that is set to null keeps its place among the listeners, but does not count. */
function countListeners(target, type) {
  const { lists, handlers } = record(target);
  const isIdle = handlers.has(type) && typeof handlers.get(type).value !== 'function';
  return Math.max((lists.get(type)?.inOrder.size ?? 0) - Number(isIdle), 0);
}

function announce(target, type) {
  target[shared.listenersChanged]?.(type, countListeners(target, type));
}

/** @returns {Listener | undefined} */
function findListener(target, type, callback, capture) {
  return record(target).lists.get(type)?.known[Number(capture)].get(callback);
}

/**
 * Adds `listener`, unless it is there already.
 * @param {object} target
 * @param {Listener} listener
 */
function addListener(target, listener) {
  const { type, callback, capture } = listener;
  if (findListener(target, type, callback, capture)) return;
  const kept = record(target);
  if (!kept.lists.has(type)) kept.lists.set(type, new List());
  const { inOrder, known } = kept.lists.get(type);
  if (host.isWatched) listener.place = host.place();
  inOrder.add(listener);
  known[Number(capture)].set(callback, listener);
  if (!host.isBrowser && kept.limit > 0 && inOrder.size > kept.limit && !kept.hasWarned) {
    kept.hasWarned = true;
    load('warnings').warnOfLeak({ target, type, count: inOrder.size }, kept.limit);
  }
  announce(target, type);
}

/**
 * @param {object} target
 * @param {Listener | undefined} listener
 */
function removeListener(target, listener) {
  const { lists } = record(target);
  const list = lists.get(listener?.type);
  if (!list?.inOrder.delete(listener)) return;
  listener.isRemoved = true;
  list.known[Number(listener.capture)].delete(listener.callback);
  if (list.inOrder.size === 0) lists.delete(listener.type);
  announce(target, listener.type);
}

/** A browser's window is one without having been constructed. */
const isEventTarget = (value) => records.has(value) || (host.isBrowser && value === globalThis);

return {
  record,
  isEventTarget,
  listenersOf,
  countListeners,
  announce,
  findListener,
  addListener,
  removeListener,
};
