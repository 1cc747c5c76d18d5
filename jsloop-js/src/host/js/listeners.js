// What emitters and event targets have in common.

return {
  /** The key of a method `(type, count)`, called when a listener has been added or removed. */
  listenersChanged: Symbol('listenersChanged'),
  /** More listeners than this for one event are taken for a leak. */
  defaultLimit: 10,
  /** @param {unknown} limit */
  expectLimit(name, limit) {
    const { expectNumber, outOfRange } = load('errors');
    if (!(expectNumber(name, limit) >= 0)) throw outOfRange(name, '>= 0', limit);
    return limit;
  },
};
