// MutationObserver. Changes are collected as they happen, and one microtask delivers them all.

const { expose, shownAs } = load('define');
const { staticList } = load('collections');
const { ancestry, isNode, listeners, stateOf } = load('tree');

/**
 * @typedef {{ observer: Watcher, options: MutationObserverInit, isTransient?: boolean }}
 *   Registration
 * @typedef {{ self: MutationObserver, callback: MutationCallback, number: number, records:
 *   MutationRecord[], nodes: Set<Node>, transient: Set<Node> }} Watcher
 */

/**
 * The observers that have something to be told.
 * @type {Set<Watcher>}
 */
const active = new Set();
let made = 0;

/** @param {Node} node @returns {Registration[]} */
const registrationsOf = (node) => (stateOf(node).registrations ??= []);

/** @param {Node} node @param {(registration: Registration) => boolean} isUnwanted */
function unregister(node, isUnwanted) {
  stateOf(node).registrations = registrationsOf(node).filter((it) => !isUnwanted(it));
}

/**
 * The registrations that cover `target`.
 * @param {Node} target
 */
function covering(target) {
  return ancestry(target).flatMap((node) =>
    registrationsOf(node).filter((it) => node === target || it.options.subtree),
  );
}

const FIELDS = {
  addedNodes: [],
  removedNodes: [],
  previousSibling: null,
  nextSibling: null,
  attributeName: null,
  attributeNamespace: null,
  oldValue: null,
};

class MutationRecord {
  [host.custom]() {
    return shownAs(this, [
      'type',
      'target',
      'addedNodes',
      'removedNodes',
      'attributeName',
      'oldValue',
    ]);
  }
}

/** @type {WeakMap<MutationRecord, Record<string, any>>} */
const fieldsOf = new WeakMap();
for (const name of ['type', 'target', ...Object.keys(FIELDS)]) {
  Object.defineProperty(MutationRecord.prototype, name, {
    get() {
      const fields = fieldsOf.get(this);
      if (Array.isArray(fields[name])) fields[name] = staticList(fields[name]);
      return fields[name];
    },
    configurable: true,
  });
}

/**
 * @param {'attributes' | 'characterData' | 'childList'} type
 * @param {Node} target
 * @param {Partial<typeof FIELDS>} details
 */
function record(type, target, details) {
  /**
   * Whether each interested observer wants the old value.
   * @type {Map<Watcher, boolean>}
   */
  const interested = new Map();
  for (const { observer, options } of covering(target)) {
    // A subtree that has just been taken out stays watched until the delivery.
    for (const node of options.subtree ? (details.removedNodes ?? []) : []) {
      registrationsOf(node).push({ observer, options, isTransient: true });
      observer.transient.add(node);
      activate(observer);
    }
    const isFiltered =
      type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false;
    if (!options[type] || isFiltered) continue;
    const wantsOld =
      type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
    interested.set(observer, interested.get(observer) || wantsOld);
  }
  for (const [observer, wantsOld] of interested) {
    const entry = new MutationRecord();
    fieldsOf.set(entry, {
      ...FIELDS,
      ...details,
      type,
      target,
      oldValue: (wantsOld ? details.oldValue : null) ?? null,
    });
    observer.records.push(entry);
    activate(observer);
  }
}

/**
 * Only the first change queues the microtask, so later ones ride along with it.
 * @param {Watcher} observer
 */
function activate(observer) {
  if (active.size === 0) host.queueObserverMicrotask(observer.callback, deliver);
  active.add(observer);
}

function deliver() {
  const observers = [...active].sort((one, other) => one.number - other.number);
  active.clear();
  for (const observer of observers) {
    for (const node of observer.transient)
      unregister(node, (it) => it.observer === observer && it.isTransient);
    observer.transient.clear();
    const records = observer.records.splice(0);
    try {
      if (records.length > 0) observer.callback.call(observer.self, records, observer.self);
    } catch (error) {
      load('window').reportError(error);
    }
  }
}

/** @param {MutationObserverInit} [given] @returns {MutationObserverInit} */
function completed(given) {
  const { childList, subtree, attributeOldValue, characterDataOldValue, attributeFilter } =
    given ?? {};
  const attributes =
    given?.attributes ?? (attributeOldValue !== undefined || attributeFilter !== undefined);
  const characterData = given?.characterData ?? characterDataOldValue !== undefined;
  const refuse = (why) =>
    new TypeError(`Failed to execute 'observe' on 'MutationObserver': The options object ${why}`);
  for (const [option, base, isOn] of [
    ['attributeOldValue', 'attributes', attributes],
    ['attributeFilter', 'attributes', attributes],
    ['characterDataOldValue', 'characterData', characterData],
  ]) {
    if (given?.[option] && !isOn)
      throw refuse(`may only set '${option}' to true when '${base}' is true or not present.`);
  }
  if (!childList && !attributes && !characterData) {
    throw refuse("must set at least one of 'attributes', 'characterData', or 'childList' to true.");
  }
  return {
    childList,
    subtree,
    attributes,
    characterData,
    attributeOldValue,
    characterDataOldValue,
    attributeFilter: attributeFilter && [...attributeFilter],
  };
}

class MutationObserver {
  /** @type {Watcher} */
  #watcher;
  /** @param {MutationCallback} callback */
  constructor(callback) {
    if (typeof callback !== 'function') {
      throw new TypeError(
        "Failed to construct 'MutationObserver': parameter 1 is not of type 'Function'.",
      );
    }
    this.#watcher = {
      self: this,
      callback,
      number: made++,
      records: [],
      nodes: new Set(),
      transient: new Set(),
    };
  }
  /** @param {Node} target @param {MutationObserverInit} [given] */
  observe(target, given) {
    if (!isNode(target)) {
      throw new TypeError(
        "Failed to execute 'observe' on 'MutationObserver': parameter 1 is not of type 'Node'.",
      );
    }
    const [observer, options] = [this.#watcher, completed(given)];
    unregister(target, (it) => it.observer === observer);
    registrationsOf(target).push({ observer, options });
    observer.nodes.add(target);
    Object.assign(listeners, { record, isObserved: (node) => covering(node).length > 0 });
  }
  disconnect() {
    const observer = this.#watcher;
    for (const node of [...observer.nodes, ...observer.transient])
      unregister(node, (it) => it.observer === observer);
    observer.nodes.clear();
    observer.records.length = 0;
  }
  takeRecords() {
    return this.#watcher.records.splice(0);
  }
}
expose(MutationObserver, MutationRecord);

return { MutationObserver, MutationRecord };
