// What all HTML elements share, and the little that SVG elements have of it.

const { dom } = host;
const { expose, unreadable } = load('define');
const { hooks, runSteps } = load('event_target');
const { words } = load('collections');
const { Element, XHTML, needsLayout, reflect } = load('element');
const { defineHandlers } = load('handlers');
const { DocumentFragment, asText, mix } = load('node');
const tree = load('tree');
const { ELEMENT, TEXT, attribute, childrenOf, handleOf, is, stateOf, wrap } = tree;

const BLOCKS = words(
  `article aside blockquote dd div dl dt footer form h1 h2 h3 h4 h5 h6 header hr li
  main nav ol pre section table tr ul`,
);
/**
 * Stand, in rendered text, for the edge of a block, the edge of a paragraph, a `<br>`, and a space
 * that is kept.
 */
const [EDGE, GAP, BREAK, SPACE] = ['\uE000', '\uE001', '\uE002', '\uE003'];

/**
 * A node's text as the default styles would show it, with marks where lines end.
 * @param {Node} node
 * @returns {string}
 */
function rendered(node) {
  const { type, handle } = stateOf(node);
  if (type === TEXT) return dom.text(handle);
  if (
    type !== ELEMENT ||
    is(node, 'script', 'style') ||
    node.hidden ||
    node.style?.display === 'none'
  )
    return '';
  if (is(node, 'br')) return BREAK;
  const inner = childrenOf(node, 'childNodes').map(rendered).join('');
  const edge = is(node, 'p') ? GAP : is(node, ...BLOCKS) ? EDGE : '';
  return (
    edge + (is(node, 'pre') ? inner.replaceAll('\n', BREAK).replaceAll(' ', SPACE) : inner) + edge
  );
}

class HTMLElement extends Element {
  get innerText() {
    const text = tree.isConnected(this) && rendered(this);
    if (!text) return dom.text(handleOf(this));
    return text
      .replace(/[ \t\n]+/g, ' ')
      .replace(/^[ \uE000\uE001]+|[ \uE000\uE001]+$/g, '')
      .replace(/ ?[\uE000\uE001][ \uE000\uE001]*/g, (edges) =>
        edges.includes(GAP) ? '\n\n' : '\n',
      )
      .replace(/ ?\uE002 ?/g, '\n')
      .replaceAll(SPACE, ' ');
  }
  set innerText(value) {
    const [first, ...rest] = asText(value).split(/\r\n|[\r\n]/);
    if (rest.length === 0) return tree.fill(this, first);
    const lines = new DocumentFragment();
    lines.append(
      ...[first, ...rest.flatMap((line) => [wrap(dom.createElement('br', XHTML)), line])].filter(
        Boolean,
      ),
    );
    tree.replaceAll(this, lines);
  }
  get tabIndex() {
    const index = parseInt(attribute(this, 'tabindex'), 10);
    if (!Number.isNaN(index)) return index;
    return is(this, 'a', 'button', 'input', 'select', 'summary', 'textarea') ? 0 : -1;
  }
  set tabIndex(index) {
    tree.setAttribute(this, 'tabindex', `${index | 0}`);
  }
  /** Unlike a user's click this is a plain call, so no microtask runs between the listeners. */
  click() {
    runSteps(load('clicks').byScript(this));
  }
  /** @param {Event} event */
  [hooks.activation](event) {
    return event.type === 'click' ? load('clicks').defaultAction(this, event) : undefined;
  }
}
reflect(HTMLElement, 'text', 'accessKey dir lang title');
reflect(HTMLElement, 'flag', 'hidden inert');
needsLayout(HTMLElement, 'offsetHeight offsetLeft offsetParent offsetTop offsetWidth');
unreadable(
  HTMLElement.prototype,
  'element',
  `attachInternals attributeStyleMap autocapitalize autocorrect autofocus
  contentEditable draggable editContext enterKeyHint hidePopover inputMode isContentEditable
  nonce outerText popover showPopover spellcheck togglePopover translate`,
);

class SVGElement extends Element {}
needsLayout(SVGElement, 'getBBox getCTM getPointAtLength getScreenCTM getTotalLength');
unreadable(
  SVGElement.prototype,
  'an SVG element',
  'className cx cy height ownerSVGElement r transform viewBox width x y',
);

const shared = {
  get style() {
    return (stateOf(this).style ??= load('style').createStyle(this));
  },
  set style(css) {
    this.style.cssText = css;
  },
  get dataset() {
    return (stateOf(this).dataset ??= load('style').createDataset(this));
  },
  focus() {
    const { canFocus, moveFocus } = load('focus');
    if (canFocus(this)) runSteps(moveFocus(this));
  },
  blur() {
    const { focused, moveFocus } = load('focus');
    if (focused() === this) runSteps(moveFocus(null));
  },
};
mix(shared, HTMLElement, SVGElement);
defineHandlers(Element.prototype);
expose(HTMLElement, SVGElement);

return { HTMLElement, SVGElement };
