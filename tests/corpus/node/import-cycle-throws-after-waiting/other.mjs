import './main.mjs';
import 'data:text/javascript,await null';
console.log('other');
