// hosts: browser
const name = (node) => node && (node.id || node.nodeName);
const observer = new MutationObserver(() => {});
const show = (what) => console.log(what, observer.takeRecords().map((record) => [
  record.type, name(record.target), [...record.addedNodes].map(name), [...record.removedNodes].map(name),
  name(record.previousSibling), name(record.nextSibling), record.attributeName, record.oldValue,
].join('/')).join('; '));
document.body.innerHTML = '<ul id="list"><li id="a">1</li><li id="b">2</li><li id="c">3</li></ul>';
observer.observe(list, { childList: true, subtree: true, attributeOldValue: true, characterDataOldValue: true });
const [a, b, c] = list.children;
list.append(a); show('move');
list.replaceChild(a, b); show('replace');
b.title = 'still watched'; show('removed');
a.textContent = 'one'; show('text');
a.textContent = 'one'; show('the same text');
a.innerHTML = 'uno'; show('innerHTML');
a.innerText = 'eins'; show('innerText');
a.firstChild.data = 'un'; show('data');
a.classList.add('x'); a.classList.add('x'); a.classList.toggle('x', true); show('class');
a.style.color = 'red'; a.style.color = 'red'; show('style');
a.dataset.userId = 7; delete a.dataset.userId; a.removeAttribute('nothing'); show('dataset');
list.prepend('text', b); show('several');
c.outerHTML = '<li id="d"></li><li id="e"></li>'; show('outerHTML');
list.replaceChildren(c); show('all');
list.innerHTML = ''; show('emptied');
list.innerHTML = ''; show('empty already');
