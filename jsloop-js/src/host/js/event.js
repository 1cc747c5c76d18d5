// Event, and the classes that add fields to it. `event_target` dispatches them.

const { expose, lacking, shownAs } = load('define');

/**
 * What an event knows about itself, kept out of the program's sight.
 * @typedef {object} EventState
 * @property {string} type
 * @property {boolean} bubbles
 * @property {boolean} cancelable
 * @property {boolean} composed
 * @property {number} timeStamp
 * @property {boolean} isTrusted whether the host fired it
 * @property {EventTarget | null} target
 * @property {EventTarget | null} currentTarget
 * @property {EventTarget[]} path from the target upwards; empty unless it is being dispatched
 * @property {number} phase
 * @property {boolean} isPrevented
 * @property {boolean} isStopped it goes to no further target
 * @property {boolean} isSilenced it goes to no further listener
 * @property {unknown} [bare] what a listener that was added with `on` is given in its place
 * @property {boolean} isPassive the running listener has promised not to cancel it
 */

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** @type {(value: unknown) => boolean} */
let isEvent;
/** @type {(event: Event) => EventState} */
let stateOf;

/** @param {unknown} options */
function checkOptions(options) {
  if (options == null || (host.isBrowser && Object(options) === options)) return;
  load('errors').expectObject('options', options);
}

class Event {
  #state;
  static {
    isEvent = (value) => Object(value) === value && #state in value;
    stateOf = (event) => {
      if (!isEvent(event)) throw load('errors').wrongThis('Event');
      return event.#state;
    };
  }
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw load('errors').missingArguments('type');
    checkOptions(options);
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      timeStamp: host.now(),
      isTrusted: false,
      target: null,
      currentTarget: null,
      path: [],
      phase: PHASES.NONE,
      isPrevented: false,
      isStopped: false,
      isSilenced: false,
      isPassive: false,
    };
  }
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw load('errors').missingArguments('type');
    const state = stateOf(this);
    if (state.path.length > 0) return;
    Object.assign(state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
    if (host.isBrowser) state.isPrevented = state.isStopped = state.isSilenced = false;
  }
  stopPropagation() {
    stateOf(this).isStopped = true;
  }
  stopImmediatePropagation() {
    Object.assign(stateOf(this), { isStopped: true, isSilenced: true });
  }
  preventDefault() {
    const state = stateOf(this);
    state.isPrevented ||= state.cancelable && !state.isPassive;
  }
  composedPath() {
    return [...stateOf(this).path];
  }
  get srcElement() {
    return stateOf(this).target;
  }
  get eventPhase() {
    return stateOf(this).phase;
  }
  get defaultPrevented() {
    return stateOf(this).isPrevented;
  }
  get returnValue() {
    return !stateOf(this).isPrevented;
  }
  set returnValue(value) {
    if (!value) Event.prototype.preventDefault.call(this);
  }
  get cancelBubble() {
    return stateOf(this).isStopped;
  }
  set cancelBubble(value) {
    stateOf(this).isStopped ||= Boolean(value);
  }
  [host.custom]() {
    return shownAs(this, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
  }
}

const PLAIN = 'type target currentTarget bubbles cancelable composed timeStamp isTrusted';
for (const name of PLAIN.split(' ')) {
  Object.defineProperty(Event.prototype, name, {
    configurable: true,
    get() {
      return stateOf(this)[name];
    },
  });
}
for (const holder of host.isBrowser ? [Event, Event.prototype] : [Event]) {
  for (const [name, value] of Object.entries(PHASES)) {
    Object.defineProperty(holder, name, { value, enumerable: true });
  }
}
expose(Event);

/**
 * A subclass of `Parent` whose read-only fields come from its options.
 * @param {string} name
 * @param {Record<string, unknown>} defaults
 */
function eventClass(name, defaults, Parent = Event) {
  const keys = Object.keys(defaults);
  class Made extends Parent {
    #fields = {};
    constructor(type, options = undefined) {
      super(...arguments);
      for (const key of keys) {
        const given = options?.[key];
        this.#fields[key] = given === undefined ? defaults[key] : given;
      }
    }
    static {
      for (const key of keys) {
        Object.defineProperty(this.prototype, key, {
          configurable: true,
          get() {
            if (!isEvent(this) || !(#fields in this)) throw load('errors').wrongThis(name);
            return this.#fields[key];
          },
        });
      }
    }
  }
  expose(Object.defineProperty(Made, 'name', { value: name }));
  return Made;
}

const CustomEvent = eventClass('CustomEvent', { detail: null });
if (host.isBrowser) lacking(CustomEvent.prototype, 'event', 'initCustomEvent');

return { Event, CustomEvent, PHASES, eventClass, isEvent, stateOf };
