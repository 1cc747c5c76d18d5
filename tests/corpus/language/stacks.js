// hosts: node
const places = (error, count) => error.stack.split('\n').slice(0, count + 1).map((line) => line.replace(/[^ (]*stacks\.c?js/, '')).join(' |');
class Refused extends Error {
  constructor(why) { super(why); this.name = 'Refused'; }
}
function inner(make) { return make(); }
function outer(make) { return inner(make); }
const user = { profile: null };
for (const make of [
  function plain() { return new Error('plain'); },
  function subclass() { return new Refused('no'); },
  function read() { return user.profile
    .name; },
  function call() { return String(user.greet(inner)); },
  function missing() { return 1 + nobody; },
  function constant() { const a = 1; a = 2; },
]) {
  let error;
  try { error = outer(make); } catch (thrown) { error = thrown; }
  console.log(places(error, 3), Object.getOwnPropertyNames(error).join());
}
const target = { name: 'Custom', message: 'text' };
(function caller() { (function hidden() { Error.captureStackTrace(target, hidden); })(); })();
console.log(places(target, 1));
Error.stackTraceLimit = 0;
console.log(new TypeError('bare').stack);
Error.stackTraceLimit = 1;
Error.prepareStackTrace = (error, sites) => `${error.message} on line ${sites[0].getLineNumber()}`;
console.log(new Error('prepared').stack);
