// The class of each kind of element, such as HTMLInputElement, made when it is first needed.

const { dom } = host;
const { expose, unreadable } = load('define');
const { collection, words } = load('collections');
const { Element, XHTML, reflect } = load('element');
const { HTMLElement, SVGElement } = load('html_element');
const { mix } = load('node');
const { childrenOf, fill, is, parentOf, related, wrap } = load('tree');

const VALIDITY = `checkValidity labels reportValidity setCustomValidity validationMessage validity
  willValidate`;
const SELECTION =
  'select selectionDirection selectionEnd selectionStart setRangeText setSelectionRange';
const MEDIA = `autoplay canPlayType controls currentTime duration ended load loop muted pause
  paused play playbackRate readyState srcObject volume`;

/** @param {string} name @returns {HTMLElement} */
const create = (name) => wrap(dom.createElement(name, XHTML));

/** @param {Element} parent @param {string[]} names */
const childrenNamed = (parent, ...names) =>
  childrenOf(parent, 'children').filter((child) => is(child, ...names));

/** @param {Element} table */
const rowsOf = (table) =>
  [
    ...childrenNamed(table, 'thead'),
    table,
    ...childrenNamed(table, 'tbody'),
    ...childrenNamed(table, 'tfoot'),
  ].flatMap((section) => childrenNamed(section, 'tr'));

/**
 * Adds an element in front of the one at `index`, or else at the end of `parent`.
 * @param {string} name
 * @param {Element[]} siblings
 * @param {number} index
 * @param {Element} parent
 */
function insertAt(name, siblings, index, parent) {
  const before = siblings[index];
  return (before ? parentOf(before) : parent).insertBefore(create(name), before);
}

const withRows = {
  get rows() {
    return collection(() => rowsOf(this));
  },
  insertRow(index = -1) {
    const body = is(this, 'table')
      ? (childrenNamed(this, 'tbody').at(-1) ?? this.appendChild(create('tbody')))
      : this;
    return insertAt('tr', rowsOf(this), index, body);
  },
  /** @param {number} index */
  deleteRow(index) {
    rowsOf(this).at(index)?.remove();
  },
};

const withText = {
  get text() {
    return this.textContent;
  },
  set text(text) {
    fill(this, `${text}`);
  },
};

/**
 * Each interface by the middle of its name: its `tags`; the properties that reflect attributes, by
 * kind; its other `members`; and the real members that it `lacks`. `forms.js` adds to the controls.
 * @type {Record<string, { tags: string, text?: string, flag?: string, number?: string, members?:
 *   object[], lacks?: string }>}
 */
const INTERFACES = {
  Anchor: {
    tags: 'a',
    text: 'download href name rel target type',
    members: [withText],
    lacks: 'hash host hostname origin pathname port protocol relList search',
  },
  Audio: { tags: 'audio', text: 'src', lacks: MEDIA },
  BR: { tags: 'br' },
  Body: { tags: 'body' },
  Button: {
    tags: 'button',
    text: 'name value',
    flag: 'disabled',
    lacks: `${VALIDITY} formAction popoverTargetElement`,
  },
  Canvas: {
    tags: 'canvas',
    number: 'width=300 height=150',
    lacks: 'captureStream getContext toBlob toDataURL transferControlToOffscreen',
  },
  DList: { tags: 'dl' },
  Details: { tags: 'details', text: 'name', flag: 'open' },
  Dialog: { tags: 'dialog', flag: 'open', lacks: 'close requestClose returnValue show showModal' },
  Div: { tags: 'div', text: 'align' },
  FieldSet: {
    tags: 'fieldset',
    text: 'name',
    flag: 'disabled',
    lacks: `${VALIDITY} type`,
  },
  Form: {
    tags: 'form',
    text: 'action method name target',
    flag: 'noValidate',
    lacks: 'checkValidity enctype reportValidity submit',
  },
  HR: { tags: 'hr' },
  Head: { tags: 'head' },
  Heading: { tags: 'h1 h2 h3 h4 h5 h6', text: 'align' },
  Html: { tags: 'html' },
  IFrame: {
    tags: 'iframe',
    text: 'height name src width',
    lacks: 'contentDocument contentWindow sandbox srcdoc',
  },
  Image: {
    tags: 'img',
    text: 'alt loading src srcset',
    number: 'height width',
    lacks: 'complete currentSrc decode naturalHeight naturalWidth x y',
  },
  Input: {
    tags: 'input',
    text: 'accept autocomplete defaultValue:value max min name pattern placeholder step',
    flag: 'defaultChecked:checked disabled multiple readOnly required',
    number: 'maxLength=-1 minLength=-1 size=20',
    lacks: `${VALIDITY} ${SELECTION} files indeterminate list showPicker stepDown stepUp valueAsDate`,
  },
  LI: { tags: 'li', number: 'value' },
  Label: { tags: 'label', text: 'htmlFor:for' },
  Legend: { tags: 'legend', lacks: 'form' },
  Link: { tags: 'link', text: 'href media rel type', lacks: 'as disabled relList sheet' },
  Meta: { tags: 'meta', text: 'content name' },
  Meter: { tags: 'meter', number: 'max=1 min value', lacks: 'high labels low optimum' },
  OList: { tags: 'ol', text: 'type', flag: 'reversed', number: 'start=1' },
  OptGroup: { tags: 'optgroup', text: 'label', flag: 'disabled' },
  Option: { tags: 'option', flag: 'defaultSelected:selected disabled', lacks: 'label' },
  Output: { tags: 'output', text: 'name', lacks: `${VALIDITY} defaultValue htmlFor type` },
  Paragraph: { tags: 'p', text: 'align' },
  Pre: { tags: 'pre' },
  Progress: {
    tags: 'progress',
    number: 'max=1',
    lacks: 'labels',
    members: [
      {
        get value() {
          return Math.min(Math.max(parseFloat(this.getAttribute('value')) || 0, 0), this.max);
        },
        set value(value) {
          this.setAttribute('value', Number(value));
        },
        get position() {
          return this.hasAttribute('value') ? this.value / this.max : -1;
        },
      },
    ],
  },
  Quote: { tags: 'blockquote q', text: 'cite' },
  Script: {
    tags: 'script',
    text: 'crossOrigin src type',
    flag: 'defer noModule',
    members: [
      withText,
      {
        get async() {
          return load('loading').isAsync(this);
        },
        set async(isAsync) {
          load('loading').setAsync(this, Boolean(isAsync));
        },
      },
    ],
  },
  Select: {
    tags: 'select',
    text: 'name',
    flag: 'disabled multiple required',
    number: 'size',
    lacks: `${VALIDITY} item namedItem showPicker`,
  },
  Span: { tags: 'span' },
  Style: { tags: 'style', text: 'media type', lacks: 'disabled sheet' },
  Table: {
    tags: 'table',
    text: 'border',
    lacks: 'caption createCaption createTBody createTFoot createTHead tFoot tHead',
    members: [
      withRows,
      {
        get tBodies() {
          return collection(() => childrenNamed(this, 'tbody'));
        },
      },
    ],
  },
  TableCell: {
    tags: 'td th',
    number: 'colSpan=1 rowSpan=1',
    members: [
      {
        get cellIndex() {
          return [...(parentOf(this)?.cells ?? [])].indexOf(this);
        },
      },
    ],
  },
  TableRow: {
    tags: 'tr',
    lacks: 'deleteCell sectionRowIndex',
    members: [
      {
        get cells() {
          return collection(() => childrenNamed(this, 'td', 'th'));
        },
        get rowIndex() {
          return [...(this.closest('table')?.rows ?? [])].indexOf(this);
        },
        insertCell(index = -1) {
          return insertAt('td', childrenNamed(this, 'td', 'th'), index, this);
        },
      },
    ],
  },
  TableSection: { tags: 'tbody tfoot thead', members: [withRows] },
  Template: {
    tags: 'template',
    members: [
      {
        get content() {
          return related(this, 'content');
        },
      },
    ],
  },
  TextArea: {
    tags: 'textarea',
    text: 'name placeholder',
    flag: 'disabled readOnly required',
    number: 'cols=20 maxLength=-1 rows=2',
    lacks: `${VALIDITY} ${SELECTION} textLength`,
  },
  Time: { tags: 'time', text: 'dateTime' },
  Title: { tags: 'title', members: [withText] },
  UList: { tags: 'ul' },
  Unknown: { tags: '' },
  Video: {
    tags: 'video',
    text: 'poster src',
    number: 'height width',
    lacks: `${MEDIA} requestVideoFrameCallback videoHeight videoWidth`,
  },
};

const CONTROLS = words('Button FieldSet Form Input Label Option Output Select TextArea');
/** The tags that have no interface of their own here. Any other name without a dash is unknown. */
const PLAIN = words(`abbr address area article aside b base bdi bdo big caption center cite code col
  colgroup data datalist dd del dfn dt em embed figcaption figure font footer header hgroup i
  ins kbd main map mark menu nav noscript object picture rp rt ruby s samp search section slot
  small source strike strong sub summary sup track tt u var wbr`);

/** @param {string} middle */
function build(middle) {
  const { members = [], lacks = '', tags, ...reflected } = INTERFACES[middle];
  const Class = class extends HTMLElement {};
  Object.defineProperty(Class, 'name', { value: `HTML${middle}Element` });
  for (const [kind, properties] of Object.entries(reflected)) reflect(Class, kind, properties);
  for (const group of CONTROLS.includes(middle) ? load('forms').members[middle] : members)
    mix(group, Class);
  if (lacks) unreadable(Class.prototype, words(tags)[0], lacks);
  if (middle === 'Form') load('forms').nameControls(Class);
  if (middle === 'Body') {
    for (const name of load('handlers').FROM_BODY.map((type) => `on${type}`)) {
      const get = () => load('window').window[name];
      Object.defineProperty(Class.prototype, name, {
        get,
        set: (handler) => void (load('window').window[name] = handler),
        configurable: true,
      });
    }
  }
  expose(Class);
  return Class;
}

const exported = {
  /** @param {string} name @param {string | undefined} namespace */
  classFor(name, namespace) {
    if (namespace !== undefined) return namespace.endsWith('/svg') ? SVGElement : Element;
    if (byTag.has(name)) return exported[byTag.get(name)];
    return PLAIN.includes(name) || name.includes('-') ? HTMLElement : exported.HTMLUnknownElement;
  },
  Image: function Image() {
    return create('img');
  },
  /** @param {string} [value] */
  Option: function Option(text = '', value, defaultSelected = false, selected = false) {
    const option = Object.assign(create('option'), { text, defaultSelected, selected });
    if (value !== undefined) option.value = value;
    return option;
  },
};

/** @type {Map<string, string>} */
const byTag = new Map();
for (const [middle, { tags }] of Object.entries(INTERFACES)) {
  let Class;
  Object.defineProperty(exported, `HTML${middle}Element`, { get: () => (Class ??= build(middle)) });
  for (const tag of tags.split(' ')) byTag.set(tag, `HTML${middle}Element`);
}

return exported;
