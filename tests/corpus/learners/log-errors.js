// hosts: node esm
// An error prints as its stack and its extra properties. The frames are left out here.
Error.stackTraceLimit = 0;
class HttpError extends Error {
  constructor(status) { super(`status ${status}`); this.name = 'HttpError'; this.status = status; }
}
class Quiet extends Error {}
class TimeoutError extends Error {}
console.log(new Error('plain'), new HttpError(404), new Quiet('q'), new TimeoutError());
console.log(new Error('outer', { cause: new TypeError('inner') }));
console.log({ nested: new RangeError('r') }, [new Error('in a list')]);
console.log(new HttpError(500).stack, String(new HttpError(500)), JSON.stringify(new HttpError(500)), Object.keys(new Error('x')));
Promise.any([Promise.reject(new Error('a')), Promise.reject('b')]).catch((error) => console.log(error));
Promise.allSettled([Promise.reject(new Error('no')), 1]).then(console.log);
const failed = Promise.reject(new Error('seen'));
failed.catch(() => {});
console.log(failed);
function inner() { return new Error('where'); }
function outer() { return inner(); }
setTimeout(() => {
  Error.stackTraceLimit = 10;
  console.log(outer().stack.split('\n').slice(0, 3).map((line) => line.replace(/\(.*:(\d+:\d+)\)/, '$1')));
});
