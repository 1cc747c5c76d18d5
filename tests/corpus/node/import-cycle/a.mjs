import './b.mjs';
export const a = 'a';
export let count = 0;
export function raise() {
  count++;
  return 'hoisted';
}
console.log('a', import.meta.main);
