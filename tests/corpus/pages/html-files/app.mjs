import { word } from './word.mjs';
console.log('app.mjs', word);
