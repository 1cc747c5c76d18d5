// hosts: node esm
const show = (error) => console.log(error.name, error.code, error.message);
import('node:os', { with: { colour: 'red' } }).catch(show);
import('node:os', { with: { type: 'css', colour: 'red' } }).catch(show);
import('node:os', 5).catch(show);
import('node:os', { with: 1 }).catch(show);
import('node:os', { with: { type: 1 } }).catch(show);
import({ toString() { throw new RangeError('no name'); } }).catch(show);
queueMicrotask(() => console.log('microtask'));
