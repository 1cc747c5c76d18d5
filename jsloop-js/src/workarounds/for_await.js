// The state of one `for await` loop. for_await.rs shows the code that uses it.

/** @param {any} kit */
(kit) => {
  const { apply } = kit;
  const { checked, method, open } = kit.load('async_iterators');
  const ENDED = { done: true, value: undefined };

  // No program can reach a loop's state, so it need not be private, which is slower.
  return class Loop {
    goesOn = true;
    isOpen = false;
    wasLeft = false;
    /** @type {any} */ source;
    /** @type {any} */ step;
    /** @type {any} */ finish;
    /** The loop is its own iterator, and that iterator's result too, so that a turn makes no object. */
    done = false;
    /** @type {unknown} */ value;
    hasItem = false;

    /** @param {unknown} iterable */
    open(iterable) {
      this.source = open(iterable);
      this.step = this.source.next;
      this.isOpen = true;
    }

    ask() {
      return apply(this.step, this.source, []);
    }

    /**
     * Gives a plain iterable of the one item in `result`, or of none.
     * @param {any} result
     */
    take(result) {
      if (checked(result).done) this.goesOn = false;
      else {
        this.value = result.value;
        this.hasItem = true;
      }
      return this;
    }

    [kit.iterator]() {
      return this;
    }

    next() {
      if (!this.hasItem) return ENDED;
      this.hasItem = false;
      return this;
    }

    /** The body was left by `break`, `return` or a throw. */
    return() {
      this.goesOn = false;
      this.wasLeft = true;
      return ENDED;
    }

    /** True at most once. */
    mustClose() {
      if (!this.wasLeft) return false;
      this.wasLeft = false;
      this.finish = method(this.source, 'return');
      return this.finish !== undefined;
    }

    close() {
      return apply(this.finish, this.source, []);
    }

    /** @param {unknown} result */
    check(result) {
      checked(result);
    }
  };
};
