// Builds one text from N pieces.
let text = '';
for (let i = 0; i < N; i++) text += `item ${i}, `;
console.log(text.length, text.at(-3));
