// Which element has the keyboard's focus.

const { fire } = load('event_target');
const { is, isConnected } = load('tree');
const { FocusEvent } = load('ui_events');

/** @type {Element | null} */
let holder = null;

const focused = () => (holder && isConnected(holder) ? holder : null);

/** @param {Element} element */
function canFocus(element) {
  if (!isConnected(element) || element.closest('[hidden]')) return false;
  if (is(element, 'button', 'input', 'select', 'textarea'))
    return !element.matches(':disabled, [type=hidden]');
  return element.matches('[tabindex], a[href], summary');
}

/**
 * The steps of giving the focus to `next`, or to nothing.
 * @param {Element | null} next
 */
function* moveFocus(next) {
  const previous = focused();
  if (previous === next) return;
  holder = null;
  if (previous) {
    yield* fire(previous, new FocusEvent('blur', { relatedTarget: next }));
    yield* fire(previous, new FocusEvent('focusout', { relatedTarget: next, bubbles: true }));
  }
  // A listener may have given the focus to another element.
  if (!next || holder) return;
  holder = next;
  yield* fire(next, new FocusEvent('focus', { relatedTarget: previous }));
  if (holder === next)
    yield* fire(next, new FocusEvent('focusin', { relatedTarget: previous, bubbles: true }));
}

return { focused, canFocus, moveFocus };
