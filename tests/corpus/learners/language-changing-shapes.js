// hosts: node browser
// The same line of code sees a method that was replaced, and an array that was cut short.
class Task { run() { return 'first'; } }
const task = new Task();
for (let n = 0; n < 3; n++) {
  console.log(task.run());
  delete Task.prototype.run;
  Task.prototype[`other${n}`] = () => 'other';
  Task.prototype.run = () => `patched ${n}`;
}
const clear = (list) => { list.length = 0; };
const queues = [[1, 2], [3, 4], [5, 6]];
queues.forEach(clear);
console.log(queues.map((queue) => queue[1]).join('|'), task?.run /* a.b */ . call(task));
const days = ['January 15, 2024 10:00', '2024/01/15', '1/15/2024 3:04:05 PM', '2024-01-15 10:20:30', '15 Jan 2024', 'soon', '2024-13-45'];
console.log(days.map((text) => new Date(text)).map((date) => `${date.getDate()}.${date.getHours()}`).join(' '));
console.log(Date.parse('Jan 15 2024 10:00 GMT+0200'), new (class Day extends Date {})(5) instanceof Date, typeof Date());
for (const attempt of [
  () => { let a, source; ({ a } = source); }, () => { for (const { a } of [null]); }, () => { const { a: { b } } = {}; },
  () => { task.stats.runs++; }, () => 'a'.repeat(2 ** 30), () => 'a'.repeat(-2),
]) {
  try { attempt(); } catch (error) { console.log(error.message); }
}
