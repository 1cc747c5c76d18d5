// A module that waited for another can be imported again later, with live bindings.
import { raise } from './counter.mjs';
raise();
console.log((await import('./counter.mjs')).count);
await import('./later.mjs');
