// hosts: node
// Messages that show the value at fault.
const t = (f) => {
  try {
    f();
  } catch (e) {
    console.log(e.name, e.message);
  }
};
const [o, n, s, nul] = [{}, 5, 'text', null];
t(() => 'a' in s);
t(() => [1].map(n));
t(() => [1].forEach(o));
t(() => [1].filter(s));
t(() => [1].find(nul));
t(() => [1].some());
t(() => [2, 1].sort(n));
t(() => new Set(n));
t(() => new Promise(o));
t(() => new Promise(n));
t(() => class extends o {});
t(() => decodeURIComponent('%'));
t(() => Object.freeze([1]).pop());
t(() => Object.create());
t(() => new Proxy({}));
t(() => {
  'use strict';
  s[0] = 'x';
});
Promise.all(n).catch((e) => console.log(e.message));
