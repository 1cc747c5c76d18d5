// hosts: browser
// args: --click=200:label --click=400:#send
document.body.innerHTML = `<form name="order"><label for="box">Tick</label><input type="checkbox" id="box">
  <input type="radio" name="size" value="s" checked><input type="radio" name="size" value="l">
  <input name="note" value="first"><button id="send">Send</button><button type="reset">Reset</button>
  <button disabled id="off">Off</button></form><details><summary>More</summary></details>`;
const form = document.forms.order;
for (const type of ['click', 'input', 'change', 'submit', 'reset', 'toggle']) {
  document.addEventListener(type, (event) => {
    console.log(type, event.target.tagName, box.checked, event.isTrusted);
    queueMicrotask(() => console.log('  after', type));
  }, true);
}
form.onsubmit = () => false;
box.addEventListener('click', (event) => event.preventDefault(), { once: true });
box.click();
console.log('prevented:', box.checked);
const [small, large] = document.getElementsByName('size');
large.click();
console.log(small.checked, large.checked, document.querySelector('input:checked').value);
form.note.value = 'second';
console.log(form.note.value, form.note.getAttribute('value'));
form.reset();
console.log(form.note.value, small.checked);
off.click();
document.querySelector('summary').click();
