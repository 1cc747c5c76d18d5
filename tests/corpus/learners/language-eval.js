// hosts: node esm
// Code from eval and Function behaves as the program does, and has the same results and errors.
const t = (f) => {
  try {
    console.log(f());
  } catch (e) {
    console.log(e.name, e.message);
  }
};
for (
  const s of [
    '1+1',
    'var a=1',
    'if(0)1',
    '1;var b',
    'for(let i=0;i<3;i++)i',
    'try{throw 1}catch(e){}',
    'try{throw 1}catch(e){e+1}',
    '"use strict"',
    '"use strict";this===undefined',
    '0/-5',
    '(function(){let a=1;return a+a++})()',
    '{let s="1";s++;s}',
    '(function f(){f()})()',
    'null.x',
    'let u;u.a.b',
    'nope',
    'nope()',
    'let g=1;g()',
    '({}).a()',
    '1+',
    'a b',
    '({a:1})',
    '{a:1}',
    '',
    '(function q(a){return a.b}).toString()',
    'eval("0/-1")',
    'switch(1){case 1:5;break}',
    '// c',
    'const k=1;k=2',
    'x1;let x1',
    'throw new Error("e")',
  ]
) t(() => eval(s));
t(() => {
  let x = 1;
  eval('x=2');
  return x;
});
t(() => {
  const x = 1;
  return (0, eval)('typeof x');
});
t(() => {
  const g = eval;
  return g('0/-2');
});
t(() => globalThis.eval('0/-2'));
t(() => eval(5));
t(() => eval());
t(() => ['1', '0/-1'].map(eval));
t(() => [eval.name, eval.length, eval === globalThis.eval, eval]);
t(() => new Function('a', 'return a+a++')(1));
t(() => Function('a,b', 'c=3', 'return a+b+c')(1, 2));
t(() => String(new Function('a', 'b', 'return a.x')));
t(() => new Function('return this')() === globalThis);
t(() => new Function('}{'));
t(() => new Function());
t(
  () => [
    (() => {}).constructor === Function,
    t instanceof Function,
    Function.name,
    Function.length,
    Function,
    Function instanceof Object,
    Object instanceof Function,
  ],
);
t(() => {
  class F extends Function {}
  const f = new F('return 3');
  return [f(), f instanceof F];
});
t(() => [...new (function* () {}).constructor('yield 0/-1')()]);
t(
  () => [async () => {}, function* () {}, async function* () {}, (async () => {}).constructor.name],
);
t(() =>
  new (class {
    #p = 4;
    m() {
      return eval('this.#p');
    }
  })().m()
);
t(() =>
  new (class extends Array {
    m() {
      return eval('super.join');
    }
  })().m()
);
t(function () {
  return eval('new.target');
});
new (async () => {}).constructor(
  'x',
  'await x;console.log("async");for await(const v of (async function*(){yield*[1,2]})())break;console.log("left")',
)(1);
let p = Promise.resolve();
for (let i = 0; i < 12; i++) p = p.then(() => console.log(i));
