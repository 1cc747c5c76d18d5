// A first-in, first-out queue. An array's `shift` moves all the other items, so that emptying a
// long one would take quadratic time.

/** @template Item */
class Queue {
  /** @type {Map<number, Item>} */
  #items = new Map();
  #front = 0;
  get length() {
    return this.#items.size;
  }
  get first() {
    return this.#items.get(this.#front);
  }
  /** Gives the new length. @param {Item} item */
  push(item) {
    return this.#items.set(this.#front + this.length, item).size;
  }
  shift() {
    const { first } = this;
    if (this.#items.delete(this.#front)) this.#front += 1;
    return first;
  }
}

return { Queue };
