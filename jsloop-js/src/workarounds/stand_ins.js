// Puts a stand-in wherever another script is to take over from the engine. Every run compiles this
// one, so each stand-in does no more than load its script.

/** @param {any} kit */
(kit) => {
  const { apply, defineProperty, getPrototypeOf, global, load, replace, replaceClass } = kit;

  /** The engine's own functions. */
  const own = (kit.own = {});

  /**
   * Has `script` answer for some methods of `owner`. It is given the receiver, and then the arguments.
   * @param {object} owner
   * @param {string} script
   * @param {string[]} names
   */
  function delegate(owner, script, ...names) {
    for (const name of names) {
      /** @type {Function | undefined} */
      let loaded;
      const methods = {
        [name](/** @type {unknown} */ first, /** @type {unknown} */ second, /** @type {unknown} */ third) {
          return (loaded ??= load(script)[name])(this, first, second, third);
        },
      };
      Object.assign(own, replace(owner, methods));
    }
  }
  const asyncGenerators = getPrototypeOf(async function* () {});
  delegate(asyncGenerators.prototype, 'async_generators', 'next', 'return', 'throw');
  delegate(Array, 'from_async', 'fromAsync');
  delegate(Array.prototype, 'sort', 'sort', 'toSorted');
  own.toSpliced = Array.prototype.toSpliced;
  delegate(Promise, 'promise_any', 'any');
  delegate(FinalizationRegistry.prototype, 'weak_refs', 'register');
  delegate(JSON, 'json', 'parse', 'stringify');
  delegate(Error, 'stack', 'captureStackTrace');
  delegate(global, 'eval', 'eval');
  kit.evalStandIn = global.eval;

  const { toString } = replace(Function.prototype, {
    toString() {
      return kit.textOf(this);
    },
  });
  kit.textOf = (/** @type {unknown} */ f) => kit.writtenText(apply(toString, f, []), f);

  const { isFinite, isSafeInteger } = Number;
  const { valueOf } = Number.prototype;
  const numbers = replace(Number.prototype, {
    toString(/** @type {unknown} */ base) {
      // The engine's own also checks the receiver and the base.
      const text = apply(numbers.toString, this, [base]);
      if (typeof base !== 'number' || (base | 0) === 10) return text;
      const number = apply(valueOf, this, []);
      return isSafeInteger(number) || !isFinite(number) ? text : kit.spellInBase(number, base | 0);
    },
  });

  /**
   * @param {object} prototype
   * @param {string} script
   */
  const delegateClass = (prototype, script) =>
    replaceClass(prototype, (/** @type {unknown[]} */ ...given) => apply(load(script).make, undefined, given));
  global.WeakRef = delegateClass(WeakRef.prototype, 'weak_refs');
  global.Function = delegateClass(Function.prototype, 'eval');
  for (const kind of [getPrototypeOf(async () => {}), getPrototypeOf(function* () {}), asyncGenerators]) {
    kit.setPrototypeOf(delegateClass(kind, 'eval'), Function);
  }

  // The engine keeps these two settings out of sight, and the program gets plain properties instead.
  /** @type {any} */
  const errors = Error;
  errors.prepareStackTrace = (/** @type {unknown} */ error, /** @type {object[]} */ sites) =>
    load('stack').hook(error, sites);
  // Enough for ten of the program's frames, among the host's.
  errors.stackTraceLimit = 24;
  delete errors.prepareStackTrace;
  delete errors.stackTraceLimit;
  errors.stackTraceLimit = 10;
  kit.stackProperty = {
    __proto__: null,
    configurable: true,
    get() {
      return load('stack').read(this);
    },
    set(/** @type {unknown} */ value) {
      load('stack').write(this, value);
    },
  };
  defineProperty(Error.prototype, 'stack', kit.stackProperty);
  kit.engineErrors = [TypeError, RangeError, ReferenceError, SyntaxError, URIError].map((it) => it.prototype);
  kit.internalError = global.InternalError.prototype;
  delete global.InternalError;
};
