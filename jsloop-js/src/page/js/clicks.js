// A click, by the user or by a script, and what an element does if nobody prevents it.
//
// Each is a generator of steps, one for each listener. The loop runs microtasks after each step of
// a user's click. `element.click()` runs the same steps back to back.

const { Event, fire, listenersOf, steps } = load('event_target');
const { document } = load('document');
const { canFocus, moveFocus } = load('focus');
const { lineOfAttribute } = load('handlers');
const { ELEMENT, ancestry, attribute, is, isConnected, parentOf, stateOf } = load('tree');
const { MouseEvent, PointerEvent } = load('ui_events');

const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: globalThis };

/** @param {Node} node */
const isDisabled = (node) =>
  is(node, 'button', 'input', 'select', 'textarea') && node.matches(':disabled');

/** @param {number} ms @param {string} selector */
function* byUser(ms, selector = 'button') {
  const target = findTarget(ms, selector);
  const path = ancestry(target).filter((node) => stateOf(node).type === ELEMENT);
  describe([...ancestry(target), globalThis]);
  const pointer = { ...BUBBLING, pointerId: 1, pointerType: 'mouse', isPrimary: true };
  const isDead = path.some(isDisabled);

  const hasMouseEvents =
    (yield* fire(target, new PointerEvent('pointerdown', { ...pointer, buttons: 1 }))) && !isDead;
  const takesFocus =
    hasMouseEvents &&
    (yield* fire(target, new MouseEvent('mousedown', { ...BUBBLING, detail: 1, buttons: 1 })));
  if (takesFocus) yield* moveFocus(path.find(canFocus) ?? null);
  yield* fire(target, new PointerEvent('pointerup', pointer));
  if (hasMouseEvents) yield* fire(target, new MouseEvent('mouseup', { ...BUBBLING, detail: 1 }));
  if (!path.some(isDisabled) && isConnected(target)) {
    yield* fire(target, new PointerEvent('click', { ...pointer, detail: 1 }));
  }
}

/** @param {number} ms @param {string} selector @returns {Element} */
function findTarget(ms, selector) {
  const refuse = (why) => host.tasks.refuseClick(`The click at ${ms} ms cannot be made: ${why}`);
  if (!host.dom.isSelector(selector)) refuse(`'${selector}' is not a valid selector`);
  return (
    document.querySelector(selector) ??
    refuse(`nothing in the page matches '${selector}' at that time`)
  );
}

/**
 * Tells the trace the line of the first listener that the click will reach.
 * @param {EventTarget[]} path
 */
function describe(path) {
  if (!host.isWatched) return;
  const route = [
    ...path.toReversed().map((stop) => [stop, true]),
    ...path.map((stop) => [stop, false]),
  ];
  for (const type of ['click', 'pointerdown', 'mousedown', 'pointerup', 'mouseup', 'change']) {
    for (const [stop, capture] of route) {
      const listener = listenersOf(stop, type).find((it) => it.capture === capture);
      const line = lineOfAttribute(stop, type);
      if (listener?.place)
        return host.tasks.describeClick(
          line ? { ...listener.place, line, column: 1 } : listener.place,
        );
    }
  }
}

/**
 * `element.click()`. A click that is already under way on the element is not repeated.
 * @param {Element} element
 */
function* byScript(element, dispatch = steps) {
  const state = stateOf(element);
  if (state.isClicking || isDisabled(element)) return;
  state.isClicking = true;
  yield* dispatch(element, new PointerEvent('click', { ...BUBBLING, pointerId: -1 }));
  state.isClicking = false;
}

/**
 * What `element` does about a click on it or inside it, if anything.
 * @param {HTMLElement} element
 * @param {Event} event
 * @returns {{ run(): unknown, undo?(): void } | undefined}
 */
function defaultAction(element, event) {
  if (!(event instanceof MouseEvent)) return undefined;
  if (is(element, 'button', 'input')) return load('forms').defaultAction(element);
  if (is(element, 'label')) return { run: () => clickControl(element.control, event) };
  if (is(element, 'a') && attribute(element, 'href') !== null)
    return { run: () => follow(attribute(element, 'href').trim()) };
  const details = parentOf(element);
  if (is(element, 'summary') && is(details, 'details'))
    return { run: () => void details.toggleAttribute('open') };
}

/** While one label is passing a click on, no other does. */
let isPassingOn = false;

/**
 * A label passes its click on.
 * @param {Element | null} control
 * @param {Event} event
 */
function* clickControl(control, event) {
  if (isPassingOn || !control || control.contains(event.target)) return;
  isPassingOn = true;
  if (event.isTrusted && canFocus(control)) yield* moveFocus(control);
  yield* byScript(control, event.isTrusted ? fire : steps);
  isPassingOn = false;
}

/** @param {string} href */
function follow(href) {
  if (href.startsWith('#') || /^javascript:\s*(?:void\s*\(?0\)?)?;?$/.test(href)) return;
  throw host.unsupported(`following the link to '${href}': call preventDefault() on its click`);
}

/**
 * A `<details>` has opened or closed. Several changes share one task.
 * @param {Element} details
 */
function toggled(details) {
  const state = stateOf(details);
  if (state.isToggling) return;
  state.isToggling = true;
  host.postTask('toggle', () => {
    state.isToggling = false;
    return fire(details, new Event('toggle'));
  });
}

return { byUser, byScript, defaultAction, toggled };
