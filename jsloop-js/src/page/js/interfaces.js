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
const MEDIA = `addTextTrack autoplay buffered canPlayType controls crossOrigin currentSrc currentTime
  defaultMuted defaultPlaybackRate duration ended error load loop muted networkState pause paused
  play playbackRate played preload readyState seekable seeking srcObject textTracks volume`;
const URL_PARTS = 'hash host hostname origin password pathname port protocol search username';
const SUBMITTER = `formAction formEnctype formMethod formNoValidate formTarget popoverTargetAction
  popoverTargetElement`;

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
    text: 'download href hreflang name ping referrerPolicy rel target type',
    members: [withText],
    lacks: `${URL_PARTS} relList`,
  },
  Area: {
    tags: 'area',
    text: 'alt coords download href rel shape target',
    lacks: `${URL_PARTS} relList`,
  },
  Audio: { tags: 'audio', text: 'src', lacks: MEDIA },
  BR: { tags: 'br', text: 'clear' },
  Base: { tags: 'base', text: 'href target' },
  Body: { tags: 'body', text: 'aLink background bgColor link text vLink' },
  Button: {
    tags: 'button',
    text: 'name value',
    flag: 'disabled',
    lacks: `${VALIDITY} ${SUBMITTER} command commandForElement`,
  },
  Canvas: {
    tags: 'canvas',
    number: 'width=300 height=150',
    lacks: 'captureStream getContext toBlob toDataURL transferControlToOffscreen',
  },
  DList: { tags: 'dl' },
  Data: { tags: 'data', text: 'value' },
  DataList: { tags: 'datalist', lacks: 'options' },
  Details: { tags: 'details', text: 'name', flag: 'open' },
  Dialog: {
    tags: 'dialog',
    flag: 'open',
    lacks: 'close closedBy requestClose returnValue show showModal',
  },
  Div: { tags: 'div', text: 'align' },
  Embed: { tags: 'embed', text: 'height src type width' },
  FieldSet: {
    tags: 'fieldset',
    text: 'name',
    flag: 'disabled',
    lacks: `${VALIDITY} type`,
  },
  Font: { tags: 'font', text: 'color face size' },
  Form: {
    tags: 'form',
    text: 'action method name target',
    flag: 'noValidate',
    lacks: `acceptCharset autocomplete checkValidity encoding enctype rel relList reportValidity
      submit`,
  },
  HR: { tags: 'hr', text: 'align color size width' },
  Head: { tags: 'head' },
  Heading: { tags: 'h1 h2 h3 h4 h5 h6', text: 'align' },
  Html: { tags: 'html' },
  IFrame: {
    tags: 'iframe',
    text: 'allow frameBorder height loading name referrerPolicy scrolling src width',
    flag: 'allowFullscreen',
    lacks: 'contentDocument contentWindow sandbox srcdoc',
  },
  Image: {
    tags: 'img',
    text: 'align alt border loading name referrerPolicy sizes src srcset useMap',
    number: 'height width',
    lacks: 'complete crossOrigin currentSrc decode decoding naturalHeight naturalWidth x y',
  },
  Input: {
    tags: 'input',
    text: 'accept alt autocomplete defaultValue:value max min name pattern placeholder src step',
    flag: 'defaultChecked:checked disabled multiple readOnly required',
    number: 'maxLength=-1 minLength=-1 size=20',
    lacks: `${VALIDITY} ${SELECTION} ${SUBMITTER} files height indeterminate list showPicker stepDown
      stepUp valueAsDate width`,
  },
  LI: { tags: 'li', text: 'type', number: 'value' },
  Label: { tags: 'label', text: 'htmlFor:for' },
  Legend: { tags: 'legend', lacks: 'form' },
  Link: {
    tags: 'link',
    text: 'href hreflang integrity media rel type',
    lacks: 'as crossOrigin disabled relList sheet sizes',
  },
  Map: { tags: 'map', text: 'name', lacks: 'areas' },
  Menu: { tags: 'menu' },
  Meta: { tags: 'meta', text: 'content httpEquiv:http-equiv media name' },
  Meter: { tags: 'meter', number: 'max=1 min value', lacks: 'high labels low optimum' },
  Mod: { tags: 'del ins', text: 'cite dateTime' },
  OList: { tags: 'ol', text: 'type', flag: 'reversed', number: 'start=1' },
  Object: {
    tags: 'object',
    text: 'data height name type width',
    lacks: 'contentDocument contentWindow form',
  },
  OptGroup: { tags: 'optgroup', text: 'label', flag: 'disabled' },
  Option: { tags: 'option', flag: 'defaultSelected:selected disabled', lacks: 'label' },
  Output: { tags: 'output', text: 'name', lacks: `${VALIDITY} defaultValue htmlFor type` },
  Paragraph: { tags: 'p', text: 'align' },
  Picture: { tags: 'picture' },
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
    text: 'charset crossOrigin integrity referrerPolicy src type',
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
    text: 'autocomplete name',
    flag: 'disabled multiple required',
    number: 'size',
    lacks: `${VALIDITY} item namedItem showPicker`,
  },
  Slot: { tags: 'slot', text: 'name', lacks: 'assign assignedElements assignedNodes' },
  Source: { tags: 'source', text: 'media sizes src srcset type', number: 'height width' },
  Span: { tags: 'span' },
  Style: { tags: 'style', text: 'media type', lacks: 'disabled sheet' },
  Table: {
    tags: 'table',
    text: 'align bgColor border cellPadding cellSpacing width',
    lacks: `caption createCaption createTBody createTFoot createTHead deleteCaption deleteTFoot
      deleteTHead tFoot tHead`,
    members: [
      withRows,
      {
        get tBodies() {
          return collection(() => childrenNamed(this, 'tbody'));
        },
      },
    ],
  },
  TableCaption: { tags: 'caption', text: 'align' },
  TableCell: {
    tags: 'td th',
    text: 'abbr align bgColor headers height scope vAlign width',
    number: 'colSpan=1 rowSpan=1',
    members: [
      {
        get cellIndex() {
          return [...(parentOf(this)?.cells ?? [])].indexOf(this);
        },
      },
    ],
  },
  TableCol: { tags: 'col colgroup', text: 'align width', number: 'span=1' },
  TableRow: {
    tags: 'tr',
    text: 'align bgColor vAlign',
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
  TableSection: { tags: 'tbody tfoot thead', text: 'align vAlign', members: [withRows] },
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
    text: 'autocomplete name placeholder wrap',
    flag: 'disabled readOnly required',
    number: 'cols=20 maxLength=-1 minLength=-1 rows=2',
    lacks: `${VALIDITY} ${SELECTION} textLength`,
  },
  Time: { tags: 'time', text: 'dateTime' },
  Title: { tags: 'title', members: [withText] },
  Track: { tags: 'track', text: 'label src srclang', flag: 'default', lacks: 'kind readyState track' },
  UList: { tags: 'ul', text: 'type' },
  Unknown: { tags: '' },
  Video: {
    tags: 'video',
    text: 'poster src',
    number: 'height width',
    lacks: `${MEDIA} playsInline requestPictureInPicture requestVideoFrameCallback videoHeight
      videoWidth`,
  },
};

const CONTROLS = words('Button FieldSet Form Input Label Option Output Select TextArea');
/** The tags that have no interface of their own here. Any other name without a dash is unknown. */
const PLAIN = words(`abbr acronym address article aside b bdi bdo big center cite code dd dfn dt em
  figcaption figure footer header hgroup i kbd main mark nav nobr noscript rp rt ruby s samp search
  section small strike strong sub summary sup tt u var wbr`);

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
