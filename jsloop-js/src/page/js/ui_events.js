// The classes of a page's events.

const { unreadable } = load('define');
const { eventClass } = load('event_target');

const KEYS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };

const UIEvent = eventClass('UIEvent', { detail: 0, view: null });
const FocusEvent = eventClass('FocusEvent', { relatedTarget: null }, UIEvent);
const InputEvent = eventClass(
  'InputEvent',
  { data: null, inputType: '', isComposing: false },
  UIEvent,
);
const KeyboardEvent = eventClass(
  'KeyboardEvent',
  {
    ...KEYS,
    key: '',
    code: '',
    charCode: 0,
    keyCode: 0,
    location: 0,
    repeat: false,
    isComposing: false,
  },
  UIEvent,
);
const MouseEvent = eventClass(
  'MouseEvent',
  {
    ...KEYS,
    button: 0,
    buttons: 0,
    clientX: 0,
    clientY: 0,
    screenX: 0,
    screenY: 0,
    relatedTarget: null,
  },
  UIEvent,
);
unreadable(UIEvent.prototype, 'event', 'getModifierState initUIEvent which');
unreadable(
  MouseEvent.prototype,
  'event',
  `fromElement initMouseEvent layerX layerY movementX movementY offsetX offsetY pageX pageY toElement
  x y`,
);
const PointerEvent = eventClass(
  'PointerEvent',
  { isPrimary: false, pointerId: 0, pointerType: '' },
  MouseEvent,
);
unreadable(InputEvent.prototype, 'event', 'dataTransfer getTargetRanges');
unreadable(
  PointerEvent.prototype,
  'event',
  'getCoalescedEvents getPredictedEvents height pressure tiltX tiltY twist width',
);

return {
  UIEvent,
  FocusEvent,
  InputEvent,
  KeyboardEvent,
  MouseEvent,
  PointerEvent,
  SubmitEvent: eventClass('SubmitEvent', { submitter: null }),
  ErrorEvent: eventClass('ErrorEvent', {
    error: undefined,
    message: '',
    filename: '',
    lineno: 0,
    colno: 0,
  }),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', {
    promise: undefined,
    reason: undefined,
  }),
};
