// hosts: node esm browser
async function* pages(first, second = 2, ...rest) { var first; yield [first, second, arguments.length, this?.name]; }
const AsyncGenerator = Object.getPrototypeOf(pages);
console.log(pages.name, pages.length, AsyncGenerator.constructor.name, String(pages));
const book = pages.call({ name: 'book' }, 1, undefined, 3);
console.log(Object.getPrototypeOf(book) === pages.prototype, String(book), Reflect.ownKeys(book).length);
console.log(['next', 'return', 'throw'].map((name) => `${book[name].name}/${book[name].length}`).join());
class Shelf { get size() { return this.count; } static label() { return 'shelf'; } }
class Library extends Shelf {
  count = 4;
  #secret = 'kept';
  async *list() { super.extra = 1; yield [super.size, (() => super.size)(), this.#secret, this.extra]; }
  static async *labels() { yield super.label(); }
}
try { (async function* ({ a }) {})(); } catch (error) { console.log('parameters are bound at once', error.name); }
(async () => {
  for (const source of [book, new Library().list(), Library.labels()]) console.log(JSON.stringify(await source.next()));
  const made = AsyncGenerator.constructor('n', 'for await (const x of [n, n]) yield x');
  console.log(String(made), String(await Array.fromAsync(made(7))));
})();
