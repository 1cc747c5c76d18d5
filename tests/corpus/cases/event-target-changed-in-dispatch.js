// hosts: node esm browser
// Listeners that add and remove others. A browser never calls one that was added during the dispatch.
// Node does, if the listener that it was put behind had not been reached yet.
function dispatch(title, ...changes) {
  const target = new EventTarget();
  const last = () => console.log('last');
  const add = () => target.addEventListener('x', () => console.log('added'));
  const remove = () => target.removeEventListener('x', last);
  const again = () => target.dispatchEvent(new Event('x'));
  const steps = { add, remove, again };
  target.addEventListener('x', () => changes.forEach((change) => steps[change]()), { once: true });
  target.addEventListener('x', last);
  console.log(title);
  again();
}
dispatch('add', 'add');
dispatch('add, remove', 'add', 'remove');
dispatch('remove, add', 'remove', 'add');
dispatch('add, again', 'add', 'again');

const alone = new EventTarget();
alone.addEventListener('x', () => alone.addEventListener('x', () => console.log('added by the last')));
console.log('alone');
alone.dispatchEvent(new Event('x'));
