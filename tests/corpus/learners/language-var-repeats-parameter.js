// hosts: node
// A var with the name of a parameter starts with its value, defaults or not.
const t = (f) => {
  try {
    console.log(f());
  } catch (e) {
    console.log(e.message);
  }
};
t(() =>
  (function (a = 1) {
    var a = 2;
    return a;
  })()
);
t(() =>
  (function (a = 1) {
    var a;
    return a;
  })(4)
);
t(() =>
  (function (a, b = 2) {
    var a = a || 3, c = 5;
    return [a, c, typeof globalThis.c];
  })(4)
);
t(() =>
  ((i, n = 2) => {
    for (var i = 0, j; i < n; i++);
    for (var n of [7]);
    return [i, j, n];
  })()
);
t(() =>
  (function (a = 1) {
    function a() {}
    return typeof a;
  })()
);
t(() =>
  (function ({ a }, ...r) {
    var a, r;
    return [a, r];
  })({ a: 1 })
);
t(() =>
  (function ({ ['a']: a }) {
    var a;
    return a;
  })({ a: 1 })
);
t(() => (function (a = b, b) {})());
