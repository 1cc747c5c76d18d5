// An event target that also has an emitter's methods, as Node's ports do. A listener that is added
// with `on` is given the event's value, not the event.

const { expectString } = load('errors');
const shared = load('listeners');
const targets = load('event_target');

const { CustomEvent, EventTarget, listenersOf, record, removeListener } = targets;

/** Adds a listener that is given the event's value. */
function add(target, type, callback, once) {
  if (typeof callback !== 'function') target.addEventListener(type, callback);
  else
    targets.addListener(target, { type: `${type}`, callback, capture: false, once, isBare: true });
  return target;
}

class NodeEventTarget extends EventTarget {
  setMaxListeners(limit) {
    shared.expectLimit('setMaxListeners', limit);
    Object.assign(record(this), { limit, hasWarned: false });
  }
  getMaxListeners() {
    return record(this).limit;
  }
  eventNames() {
    return [...record(this).lists.keys()];
  }
  listenerCount(type) {
    return targets.countListeners(this, String(type));
  }
  on(type, callback) {
    return add(this, type, callback, false);
  }
  addListener(type, callback) {
    return add(this, type, callback, false);
  }
  once(type, callback) {
    return add(this, type, callback, true);
  }
  off(type, callback, options) {
    this.removeEventListener(type, callback, options);
    return this;
  }
  removeListener(type, callback, options) {
    return this.off(type, callback, options);
  }
  removeAllListeners(type) {
    for (const each of type === undefined ? this.eventNames() : [String(type)]) {
      for (const listener of listenersOf(this, each)) removeListener(this, listener);
    }
    return this;
  }
  emit(type, value) {
    const hadListeners = this.listenerCount(expectString('type', type)) > 0;
    const event = new CustomEvent(type, { detail: value });
    targets.stateOf(event).bare = value;
    this.dispatchEvent(event);
    return hadListeners;
  }
}

return { NodeEventTarget };
