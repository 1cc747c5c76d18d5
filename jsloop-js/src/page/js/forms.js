// The members of forms and their controls.
//
// A control starts out showing its attribute. Once a script or the user has changed it, it keeps a
// value of its own, and the attribute is only what a reset goes back to.

const { dom } = host;
const { Event, fire, runSteps } = load('event_target');
const { expose } = load('define');
const { HTMLCollection, NodeList, cached, collection, createList, words } = load('collections');
const { asText } = load('node');
const { findAll } = load('selectors');
const { ancestry, attribute, fill, handleOf, is, setAttribute, stateOf, wrap } = load('tree');

const CONTROLS = 'button, fieldset, input, output, select, textarea';
const INPUT_TYPES =
  words(`button checkbox color date datetime-local email file hidden image month number password
  radio range reset search submit tel text time url week`);

/**
 * Gives a control its own `value`, `checked` or `selected`.
 * @param {Element} control
 * @param {string} name
 * @param {string | boolean} value
 */
function keep(control, name, value) {
  stateOf(control)[name] = value;
  dom.show(handleOf(control), name, typeof value === 'string' ? value : value ? '' : null);
}

/** @param {Element} control @returns {HTMLFormElement | null} */
function formOf(control) {
  const id = attribute(control, 'form');
  return (
    (id === null ? ancestry(control) : [wrap(dom.byId(id))]).find((node) => is(node, 'form')) ??
    null
  );
}

/** @param {HTMLFormElement} form */
const controlsOf = (form) =>
  findAll(ancestry(form).at(-1), CONTROLS).filter((control) => formOf(control) === form);

/**
 * The radio buttons of which only one can be checked.
 * @param {HTMLInputElement} radio
 */
function groupOf(radio) {
  const isMember = (other) =>
    other.type === 'radio' && other.name === radio.name && formOf(other) === formOf(radio);
  return radio.name ? findAll(ancestry(radio).at(-1), 'input').filter(isMember) : [radio];
}

/** @param {Element} control @param {string[]} types @param {string} fallback */
function typeOf(control, types, fallback) {
  const type = attribute(control, 'type')?.toLowerCase();
  return types.includes(type) ? type : fallback;
}

const inForm = {
  get form() {
    return formOf(this);
  },
};

const Input = {
  get type() {
    return typeOf(this, INPUT_TYPES, 'text');
  },
  set type(type) {
    setAttribute(this, 'type', `${type}`);
  },
  get value() {
    const fallback = { checkbox: 'on', radio: 'on', range: '50' }[this.type] ?? '';
    return stateOf(this).value ?? attribute(this, 'value') ?? fallback;
  },
  set value(value) {
    const text = asText(value);
    if (words('button checkbox hidden image radio reset submit').includes(this.type))
      setAttribute(this, 'value', text);
    else
      keep(
        this,
        'value',
        this.type === 'number' && Number.isNaN(Number(text)) ? '' : text.replace(/[\r\n]/g, ''),
      );
  },
  get valueAsNumber() {
    return this.type === 'number' || this.type === 'range' ? parseFloat(this.value) : NaN;
  },
  get checked() {
    return stateOf(this).checked ?? attribute(this, 'checked') !== null;
  },
  set checked(isChecked) {
    if (isChecked && this.type === 'radio')
      for (const other of groupOf(this)) keep(other, 'checked', false);
    keep(this, 'checked', Boolean(isChecked));
  },
};

const Button = {
  get type() {
    return typeOf(this, ['button', 'reset'], 'submit');
  },
  set type(type) {
    setAttribute(this, 'type', `${type}`);
  },
};

const TextArea = {
  get type() {
    return 'textarea';
  },
  get defaultValue() {
    return this.textContent;
  },
  set defaultValue(text) {
    this.textContent = text;
  },
  get value() {
    return stateOf(this).value ?? this.textContent;
  },
  set value(text) {
    keep(this, 'value', asText(text));
  },
};

const Output = {
  get value() {
    return this.textContent;
  },
  set value(text) {
    fill(this, `${text}`);
  },
};

/** @param {HTMLSelectElement} select @returns {HTMLOptionElement[]} */
const optionsOf = (select) => findAll(select, 'option');

/** @param {HTMLOptionElement} option */
const isPicked = (option) => stateOf(option).selected ?? attribute(option, 'selected') !== null;

/**
 * A drop-down list shows its last picked option, or else its first.
 * @param {HTMLSelectElement} select
 */
function selectedOf(select) {
  const options = optionsOf(select);
  if (select.multiple) return options.filter(isPicked);
  const first = stateOf(select).isBlank ? undefined : options.find((option) => !option.disabled);
  return [options.findLast(isPicked) ?? first].filter(Boolean);
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement | undefined} chosen */
function choose(select, chosen) {
  for (const option of optionsOf(select)) keep(option, 'selected', option === chosen);
  stateOf(select).isBlank = !chosen;
}

const Select = {
  get type() {
    return this.multiple ? 'select-multiple' : 'select-one';
  },
  get options() {
    return collection(() => optionsOf(this));
  },
  get length() {
    return optionsOf(this).length;
  },
  get selectedOptions() {
    return createList(HTMLCollection, () => selectedOf(this));
  },
  get selectedIndex() {
    return optionsOf(this).indexOf(selectedOf(this)[0]);
  },
  set selectedIndex(index) {
    choose(this, optionsOf(this)[index | 0]);
  },
  get value() {
    return selectedOf(this)[0]?.value ?? '';
  },
  set value(value) {
    choose(
      this,
      optionsOf(this).find((option) => option.value === `${value}`),
    );
  },
  /** @param {HTMLOptionElement} option @param {Element | number} [before] */
  add(option, before) {
    this.insertBefore(option, typeof before === 'number' ? optionsOf(this)[before] : before);
  },
  /** @param {number} [index] */
  remove(index) {
    const node = index === undefined ? this : optionsOf(this)[index];
    node?.parentNode?.removeChild(node);
  },
};

const Option = {
  get text() {
    return words(this.textContent).join(' ');
  },
  set text(text) {
    fill(this, `${text}`);
  },
  get value() {
    return attribute(this, 'value') ?? this.text;
  },
  set value(value) {
    setAttribute(this, 'value', `${value}`);
  },
  get index() {
    return Math.max(0, [...(this.closest('select')?.options ?? [])].indexOf(this));
  },
  get selected() {
    const select = this.closest('select');
    return select ? selectedOf(select).includes(this) : isPicked(this);
  },
  set selected(isSelected) {
    const select = this.closest('select');
    if (isSelected && select && !select.multiple) choose(select, this);
    else keep(this, 'selected', Boolean(isSelected));
  },
};

const Label = {
  get control() {
    const [id, labelable] = [
      attribute(this, 'for'),
      'button, input, meter, output, progress, select, textarea',
    ];
    const control = id === null ? this.querySelector(labelable) : wrap(dom.byId(id));
    return control?.matches(labelable) ? control : null;
  },
};

/** The controls that share a name, as radio buttons do. */
class RadioNodeList extends NodeList {
  get value() {
    return [...this].find((control) => control.type === 'radio' && control.checked)?.value ?? '';
  }
  set value(value) {
    const radio = [...this].find(
      (control) => control.type === 'radio' && control.value === `${value}`,
    );
    if (radio) radio.checked = true;
  }
}

class HTMLFormControlsCollection extends HTMLCollection {
  /** @param {string} name */
  namedItem(name) {
    const named = () =>
      [...this].filter((control) => name && [control.id, control.name].includes(name));
    return named().length > 1 ? createList(RadioNodeList, named) : (named()[0] ?? null);
  }
}
expose(RadioNodeList, HTMLFormControlsCollection);

const FieldSet = {
  get elements() {
    return collection(() => findAll(this, CONTROLS));
  },
};

const Form = {
  get elements() {
    return createList(
      HTMLFormControlsCollection,
      cached(() => controlsOf(this)),
    );
  },
  get length() {
    return controlsOf(this).length;
  },
  reset() {
    runSteps(reset(this));
  },
  /** @param {Element | null} submitter */
  requestSubmit(submitter = null) {
    runSteps(submit(this, submitter));
  },
};

/** @param {HTMLFormElement} form */
function* reset(form) {
  if (!(yield* fire(form, new Event('reset', { bubbles: true, cancelable: true })))) return;
  for (const control of controlsOf(form).flatMap((it) => [it, ...optionsOf(it)])) {
    const state = stateOf(control);
    for (const name of ['value', 'checked', 'selected'].filter((it) => it in state)) {
      delete state[name];
      dom.show(
        state.handle,
        name,
        is(control, 'textarea') ? control.value : attribute(control, name),
      );
    }
    state.isBlank = false;
  }
}

/** @param {HTMLFormElement} form @param {Element | null} submitter */
function* submit(form, submitter) {
  if (!form.isConnected) return;
  const isEmpty = (it) =>
    it.type === 'checkbox' ? !it.checked : it.type !== 'radio' && it.value === '';
  const isUnchecked = form.noValidate || submitter?.hasAttribute('formnovalidate');
  const missing = isUnchecked
    ? []
    : controlsOf(form).filter((it) => it.required && !it.disabled && isEmpty(it));
  for (const control of missing) yield* fire(control, new Event('invalid', { cancelable: true }));
  if (missing.length > 0) return;
  const event = new (load('ui_events').SubmitEvent)('submit', {
    bubbles: true,
    cancelable: true,
    submitter,
  });
  if (yield* fire(form, event)) {
    throw host.unsupported(
      'sending a form, which leaves the page: call preventDefault() on its submit event',
    );
  }
}

/**
 * What a click on a button or an input does. A box is ticked before the listeners see it.
 * @param {HTMLInputElement} control
 */
function defaultAction(control) {
  const { type, form, checked: wasChecked } = control;
  if (type === 'submit' || type === 'reset') {
    return { run: () => (form ? (type === 'submit' ? submit : reset)(form, control) : undefined) };
  }
  if (type !== 'checkbox' && type !== 'radio') return { run() {} };
  const previous = type === 'radio' ? groupOf(control).find((radio) => radio.checked) : undefined;
  control.checked = type === 'radio' || !wasChecked;
  return {
    *run() {
      if (control.checked === wasChecked || !control.isConnected) return;
      yield* fire(control, new Event('input', { bubbles: true, composed: true }));
      yield* fire(control, new Event('change', { bubbles: true }));
    },
    undo() {
      if (previous) previous.checked = true;
      else control.checked = wasChecked;
    },
  };
}

/**
 * Lets `form.email` find the control with that name.
 * @param {Function} Class
 */
function nameControls({ prototype }) {
  const get = (above, key, form) => {
    if (key in above || typeof key !== 'string' || !is(form, 'form'))
      return Reflect.get(above, key, form);
    return form.elements[key];
  };
  Object.setPrototypeOf(
    prototype,
    new Proxy(Object.create(Object.getPrototypeOf(prototype)), { get }),
  );
}

const members = {
  Button: [inForm, Button],
  FieldSet: [inForm, FieldSet],
  Form: [Form],
  Input: [inForm, Input],
  Label: [inForm, Label],
  Option: [inForm, Option],
  Output: [inForm, Output],
  Select: [inForm, Select],
  TextArea: [inForm, TextArea],
};

return { members, defaultAction, nameControls };
