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
    item = ENDED;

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
      else this.item = { done: false, value: result.value };
      return this;
    }

    [kit.iterator]() {
      return this;
    }

    next() {
      const item = this.item;
      this.item = ENDED;
      return item;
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
