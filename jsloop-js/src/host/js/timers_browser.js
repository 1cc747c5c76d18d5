// A browser's timers, which the program knows by number.

let lastNumber = 0;

/**
 * Puts `run` on the loop, under the name of `shown`, and gives the timer's number.
 * @param {() => unknown} run
 * @param {Function | string} shown
 * @param {number} delay
 * @param {boolean} repeats
 */
function start(run, shown, delay, repeats) {
  host.startTimer(++lastNumber, run, shown, delay, repeats);
  return lastNumber;
}

/**
 * Anything but a function is run as source text, which is why `setTimeout(f(), 100)` is silent.
 * @param {string} name
 * @param {unknown[]} given the handler, the delay, and the handler's arguments
 */
function set(name, given) {
  if (given.length === 0) {
    const fault = '1 argument required, but only 0 present.';
    throw new TypeError(`Failed to execute '${name}' on 'Window': ${fault}`);
  }
  const [handler, delay = 0, ...args] = given;
  const source = typeof handler === 'function' ? null : `${handler}`;
  const call = () => Reflect.apply(handler, globalThis, args);
  const [run, shown] =
    source === null ? [call, handler] : [() => host.original.eval(source), 'a string of code'];
  return start(() => void run(), shown, +delay, name === 'setInterval');
}

return {
  start,
  setTimeout: (...given) => set('setTimeout', given),
  setInterval: (...given) => set('setInterval', given),
  clearTimeout: (number = 0) => host.stopTimer(number >>> 0),
  clearInterval: (number = 0) => host.stopTimer(number >>> 0),
};
