// hosts: node browser
let user = { name: 'Ada' };
const weak = new WeakRef(user), registry = new FinalizationRegistry(console.log);
registry.register({}, 'collected');
user = null;
console.log(weak.deref().name, weak instanceof WeakRef, weak.constructor === WeakRef, String(WeakRef));
setTimeout(() => console.log(weak.deref().name, typeof registry));
