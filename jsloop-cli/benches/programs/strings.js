// Builds a text of N words, and takes it apart again.
let text = '';
for (let i = 0; i < N; i++) text += `item ${i}, `;
const words = text.split(', ').map((word) => word.toUpperCase().padEnd(12, '.'));
console.log(words.join('').replace(/\d+/g, '#').length);
