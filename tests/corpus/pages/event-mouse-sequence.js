// hosts: browser
// args: --click=200
for (const type of 'pointerdown mousedown focus focusin pointerup mouseup click'.split(' ')) {
  button.addEventListener(type, (event) => console.log(type, event.constructor.name, event.detail, document.activeElement.tagName));
}
