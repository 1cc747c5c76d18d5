// hosts: node browser
function scopes(a) {
  eval('var b = a + 1');
  return [b, (0, eval)('typeof a'), eval('arguments.length'), eval?.('typeof a'), eval('"use strict"; var c = 1; c'), typeof c];
}
console.log(scopes(1).join());
for (const text of ['1; var x', '"only"', '2; for (let i = 0; i < 2; i++) { 3; continue; }', '4; while (false);', '5; let [y] = [6]',
  'do { 7; break; } while (true)', '8; if (true) {}', '9; function f() {}', 'try { 10 } finally { 11 }', 'with ({ z: 12 }) z', '']) {
  console.log(eval(text));
}
console.log(eval(13), eval(), eval('eval("14")'), new (class { #p = 15; get() { return eval('this.#p'); } })().get());
console.log(eval('const later = []; for (let i = 0; i < 2; i++) { later.push(() => i); continue; } later').map((f) => f()).join());
for (const parts of [['a) { /*', '*/'], ['}); (function () {']]) {
  try { Function(...parts); } catch (error) { console.log(error.name); }
}
class Task extends Function {}
console.log(new Task('return 16') instanceof Task, new Task('return 16')());
