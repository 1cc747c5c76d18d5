// hosts: node
// What a program can see of the promise machinery is the same whether or not it is being explained.
const describe = (f) => [f.name, f.length, Reflect.ownKeys(f).join(), String(f).includes('[native code]')];
console.log(describe(Promise.prototype.then), describe(Promise.withResolvers), Object.keys(Promise.prototype));
new Promise((resolve, reject) => console.log(describe(resolve), reject, resolve(1), resolve(2)));
console.log(describe(Promise.withResolvers().reject));
for (const misuse of [() => new Promise.prototype.then(), () => Promise.prototype.then.call(1), () => new Promise(1)]) {
  try { misuse(); } catch (error) { console.log(error.name); }
}
new Promise(function () { 'use strict'; console.log(this, arguments.length); });
Promise.resolve(1).then(function () { 'use strict'; console.log(this, arguments.length); });

class Counted extends Promise {
  constructor(executor) { console.log('made', executor.length); super(executor); }
  then(...handlers) { console.log('then', handlers.map((it) => typeof it)); return super.then(...handlers); }
}
const watched = { get then() { console.log('looked for then'); return undefined; }, get other() { throw 1; } };
const trapped = new Proxy({}, { get(_, key) { console.log('trap', key); }, ownKeys() { throw 2; } });
const odd = Object.defineProperty(Promise.resolve('odd'), 'constructor', { get() { console.log('constructor'); return Promise; } });
(async () => {
  await watched;
  await trapped;
  console.log(await odd);
  await Counted.resolve(1);
  await Counted.all([2]);
  const { then } = Promise.prototype;
  Promise.prototype.then = function (...handlers) { console.log('patched'); return then.apply(this, handlers); };
  await Promise.resolve(3).finally(() => {});
  await (async () => Promise.resolve(4))();
  Promise.prototype.constructor = Object;
  await 5;
  await Promise.resolve(6);
  console.log('end');
})();
(async () => { for (let tick = 1; tick <= 24; tick++) await console.log(tick); })();
