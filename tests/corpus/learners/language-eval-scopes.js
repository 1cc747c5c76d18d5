// hosts: node
// What a direct and an indirect eval can see and declare.
console.log(eval('"abc"'), eval("'a'+'b'"), eval('`x`'));
function f() {
  eval('var v=1');
  return v;
}
console.log(f(), typeof v);
(function () {
  'use strict';
  eval('var w=1');
  console.log(typeof w);
})();
(0, eval)('var g=2;function h(){return 3}');
console.log(g, h(), delete g);
try {
  eval('1+');
} catch (e) {
  console.log(e instanceof SyntaxError);
}
console.log(
  eval('()=>{}').name,
  eval('(class A{})'),
  eval('this') === this,
  (function () {
    return eval('arguments[0]');
  })(7),
  eval('label: 1'),
  eval('do 3;while(0)'),
  eval('1;;'),
  eval('1;function z(){}'),
);
eval('setTimeout(()=>{throw new Error("late")})');
