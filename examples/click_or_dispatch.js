const button = document.querySelector('button');
for (const name of ['first', 'second']) {
  button.addEventListener('click', (event) => {
    const who = event.isTrusted ? 'user' : 'code';
    queueMicrotask(() => console.log(`${who}: ${name} microtask`));
    console.log(`${who}: ${name} listener`);
  });
}
button.dispatchEvent(new Event('click'));
console.log('script ends');
// Then the user clicks the button.
