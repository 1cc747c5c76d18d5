// hosts: node
const endless = {
  plain: function plain() { plain(); },
  arrow: () => endless.arrow(),
  getter: () => ({ get x() { return this.x; } }).x,
  builder: () => new (class Tree { child = new Tree(); })(),
  through: () => [1].map(endless.through),
  generator: () => [...(function* walk() { yield* walk(); })()],
};
for (const [name, start] of Object.entries(endless)) {
  try { start(); } catch (error) { console.log(name, error instanceof RangeError, error.message, error.stack.split('\n')[0]); }
}
