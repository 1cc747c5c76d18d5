const card = document.createElement('div');
document.body.append(card);
card.append(button);

new MutationObserver((changes) => console.log(`observer: ${changes.length} change(s)`))
  .observe(card, { attributes: true });

function onClick(event) {
  const name = event.currentTarget.localName;
  setTimeout(() => console.log(`${name}: timer`), 0);
  Promise.resolve().then(() => console.log(`${name}: promise`));
  card.title = `heard by the ${name}`;
  console.log(`${name}: click`);
}

button.addEventListener('click', onClick);
card.addEventListener('click', onClick);
// The user clicks the button. Afterwards, try `button.click()` here instead.
