import { createRequire } from 'node:module';
import data from './data.json' with { type: 'json' };
import dual from 'dual';
import * as assigned from './assigned.cjs';
import * as literal from './literal.cjs';
import * as passed from './passed.cjs';

console.log(data, dual, data === createRequire(import.meta.url)('./data.json'));
for (const it of [assigned, literal, passed]) console.log(Object.keys(it).join());
console.log(assigned.a, import.meta.resolve('./x y.js').split('/').at(-1), import.meta.resolve('fs'));
const json = { with: { type: 'json' } };
for (const [name, options] of [
  ['./counts.mjs'],
  ['./x/../counts.mjs'],
  ['./counts.mjs?again'],
  ['./counts'],
  ['./node_modules'],
  ['./data.json'],
  ['./counts.mjs', json],
  ['./notes.txt'],
  ['./wants.mjs'],
  ['none'],
  ['dual/index.mjs'],
  ['node:none'],
  ['https://example.test/a.js'],
  ['data:application/json,[1]', json],
]) {
  await import(name, options).then(
    (module) => console.log(name, module),
    (error) => console.log(name, error.name, error.code ?? error.message),
  );
}
