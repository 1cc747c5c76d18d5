import * as all from './a.mjs';
import { a, raise } from './a.mjs';
console.log('b', typeof raise, Object.getOwnPropertyNames(all));
try {
  a;
} catch (error) {
  console.log(error.name, error.message);
}
