// How does an event reach its listeners?
//
// In a browser it travels down from the window to its target, and then perhaps back up. In Node it
// has only its target. A dispatch is a generator of *steps*, one function for each listener. The
// program's own `dispatchEvent` runs them back to back. A task of the host returns them to the
// loop, which in a browser runs microtasks after each, because the stack is then empty.

const { PHASES, stateOf } = load('event');
const { listenersChanged } = load('listeners');
const { listenersOf, record, removeListener } = load('target_listeners');

/** @typedef {Generator<() => void, boolean>} Steps they end with whether the event was not cancelled */

/** The keys of the methods by which a target takes part. */
const hooks = {
  /** `(event)` gives the next target up, if there is one. */
  parent: Symbol('parent'),
  /** `(event)` may give the default action: `{ run(), undo() }`. `run` may return steps. */
  activation: Symbol('activation'),
  listenersChanged,
};

/** The event whose listener is running. */
let current;

/**
 * @param {EventTarget} target
 * @param {Event} event
 * @returns {Steps}
 */
function* steps(target, event) {
  const state = stateOf(event);
  state.target = target;
  if (!host.isBrowser) yield* stayInNode(target, event);
  else if (hooks.parent in target) yield* travel(target, event);
  else yield* stayInBrowser(target, event);
  return !state.isPrevented;
}

/** The steps of a dispatch by the host. */
function fire(target, event) {
  stateOf(event).isTrusted = true;
  return steps(target, event);
}

/**
 * Runs steps with nothing in between.
 * @param {Steps} all
 */
function runSteps(all) {
  let step = all.next();
  for (; !step.done; step = all.next()) step.value();
  return step.value;
}

/**
 * @param {import('./target_listeners').Listener} listener
 * @param {import('./event').EventState} state
 */
const hears = (listener, state) =>
  !listener.isRemoved && (!state.isSilenced || listener.isInsistent);

/**
 * Puts an event at its only target, and gives its state.
 * @param {EventTarget} target
 * @param {Event} event
 */
function arrive(target, event) {
  const state = stateOf(event);
  state.currentTarget = target;
  state.path = [target];
  state.phase = PHASES.AT_TARGET;
  return state;
}

/** @param {Event} event */
function leave(event) {
  const state = stateOf(event);
  state.currentTarget = null;
  state.path = [];
  state.phase = PHASES.NONE;
}

/**
 * The dispatch to a node of the document, as the DOM standard has it.
 * @param {EventTarget} target
 * @param {Event} event
 */
function* travel(target, event) {
  const state = stateOf(event);
  const { path } = state;
  for (let stop = target; stop; stop = stop[hooks.parent]?.(event)) path.push(stop);
  const up = state.bubbles ? path : [target];
  let action;
  for (const stop of up) action ??= stop[hooks.activation]?.(event);

  for (const capture of [true, false]) {
    const passing = capture ? PHASES.CAPTURING_PHASE : PHASES.BUBBLING_PHASE;
    for (const stop of capture ? path.toReversed() : up) {
      if (state.isStopped) break;
      state.currentTarget = stop;
      state.phase = stop === target ? PHASES.AT_TARGET : passing;
      for (const listener of listenersOf(stop, state.type)) {
        if (listener.capture !== capture || !hears(listener, state)) continue;
        yield () => callInBrowser(listener, stop, event);
      }
    }
  }
  leave(event);
  state.isStopped = state.isSilenced = false;
  if (state.isPrevented) action?.undo?.();
  else yield* action?.run() ?? [];
}

/**
 * Outside the document's tree Chromium makes one pass, in which `capture` does not go first.
 * @param {EventTarget} target
 * @param {Event} event
 */
function* stayInBrowser(target, event) {
  const state = arrive(target, event);
  for (const listener of listenersOf(target, state.type)) {
    if (hears(listener, state)) yield () => callInBrowser(listener, target, event);
  }
  leave(event);
}

/**
 * Node's dispatch. It looks one listener ahead, so one that is added meanwhile is called too,
 * unless the last one added it.
 * @param {EventTarget} target
 * @param {Event} event
 */
function* stayInNode(target, event) {
  const state = arrive(target, event);
  const listeners = (record(target).lists.get(state.type)?.inOrder ?? []).values();
  for (let next = listeners.next(); !next.done;) {
    const listener = next.value;
    next = listeners.next();
    if (hears(listener, state)) yield () => callInNode(listener, target, event);
  }
  leave(event);
}

/**
 * @param {import('./target_listeners').Listener} listener
 * @param {EventTarget} target
 * @param {Event} event
 */
function call(listener, target, event) {
  const state = stateOf(event);
  const { callback } = listener;
  const outer = current;
  if (listener.once) removeListener(target, listener);
  state.isPassive = listener.passive;
  current = event;
  try {
    const given = listener.isBare && 'bare' in state ? state.bare : event;
    return typeof callback === 'function' ? callback.call(target, given) : handle(callback, given);
  } finally {
    state.isPassive = false;
    current = outer;
  }
}

/** Calls a listener that is an object. Node does that from an async function. */
const handle = host.isBrowser
  ? (object, event) => object.handleEvent(event)
  : async (object, event) => object.handleEvent && void (await object.handleEvent(event));

// A listener's error spares the other listeners. A browser reports it at once, Node from a tick.

function callInBrowser(listener, target, event) {
  try {
    call(listener, target, event);
  } catch (error) {
    load('window').reportError(error);
  }
}

/** @param {unknown} error */
function raise(error) {
  host.nextTick(() => {
    throw error;
  });
}

function callInNode(listener, target, event) {
  try {
    const result = call(listener, target, event);
    // So only the first listener sees a `currentTarget`, as in Node.
    if (!listener.isBare) leave(event);
    if (typeof result?.then === 'function') result.then(undefined, raise);
  } catch (error) {
    raise(error);
  }
}

return { hooks, steps, fire, runSteps, currentEvent: () => current };
