// hosts: esm
// Default, named and dynamic imports of built-in modules.
import EventEmitter, { once } from 'events';
import * as fs from 'node:fs';
import { readFile } from 'fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { nextTick } from 'node:process';
import { fileURLToPath } from 'node:url';
import assert from 'node:assert/strict';
nextTick(() => console.log('tick'));
let ruler = Promise.resolve();
for (let n = 1; n <= 14; n++) ruler = ruler.then(() => console.log('step', n));
const { promisify } = await import('node:util');
console.log(typeof promisify, typeof require, typeof __dirname, this);
const bell = new EventEmitter();
setTimeout(() => bell.emit('ring', 2), 5);
console.log(await once(bell, 'ring'), await sleep(5, 'slept'));
const own = await readFile(new URL(import.meta.url), 'utf8');
assert.equal(own, fs.readFileSync(fileURLToPath(import.meta.url), 'utf8'));
assert.deepEqual({ a: [1] }, { a: [1] });
await assert.rejects(Promise.reject(new TypeError('x')), TypeError);
console.log(import.meta.filename.endsWith('.mjs') || import.meta.filename.endsWith('.js'));
export const done = true;
