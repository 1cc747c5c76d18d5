import { a, count, raise } from './a.mjs';
raise();
console.log('main', a, count, import.meta.main);
