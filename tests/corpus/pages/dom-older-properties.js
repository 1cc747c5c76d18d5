// Properties that older tutorials use stand for attributes, on the rarer elements too.
for (const [tag, properties] of Object.entries({
  td: { width: 20, bgColor: 'red', align: 'left', scope: 'row' },
  table: { cellPadding: 2, width: '50%' },
  meta: { httpEquiv: 'expires' },
  font: { color: 'blue', size: 3 },
  col: { span: 2 },
  source: { type: 'audio/ogg' },
  del: { dateTime: '2020' },
  data: { value: 7 },
  li: { ariaPosInSet: 2, ariaHasPopup: true },
})) {
  const element = Object.assign(document.createElement(tag), properties);
  console.log(element.constructor.name, element.outerHTML);
}
button.style.cssFloat = 'left';
console.log(button.getAttribute('style'));
