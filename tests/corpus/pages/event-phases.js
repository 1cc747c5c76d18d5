// hosts: browser
// args: --click=200:#inner
document.body.innerHTML = '<div id="outer"><p id="inner">text</p></div>';
for (const [name, target] of Object.entries({ window, document, outer, inner })) {
  for (const capture of [false, true]) {
    target.addEventListener('click', (event) => {
      console.log(name, event.eventPhase, event.target.id, event.isTrusted, window.event === event);
      queueMicrotask(() => console.log('  microtask', event.currentTarget === null));
      if (name === 'document' && !capture) event.stopPropagation();
    }, capture);
  }
}
inner.click();
