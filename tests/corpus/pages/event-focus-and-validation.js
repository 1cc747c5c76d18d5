// hosts: browser
document.body.innerHTML = `<form><input required id="name"><button id="send">Send</button>
  <button formnovalidate id="draft">Draft</button></form>
  <a id="bare">x</a><a id="tabbed" tabindex="0">x</a><a id="link" href="#top">x</a>
  <div hidden><button id="unseen">x</button></div>`;
for (const type of ['invalid', 'submit', 'focus']) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    console.log(type, event.target.id || event.submitter.id);
  }, true);
}
for (const id of ['send', 'draft']) document.getElementById(id).click();
for (const id of ['bare', 'tabbed', 'link', 'unseen']) {
  document.getElementById(id).focus();
  console.log(id, document.activeElement.id === id);
}
