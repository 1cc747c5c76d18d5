// Puts N elements on a page, and finds them again.
const list = document.body.appendChild(document.createElement('ul'));
for (let i = 0; i < N; i++) {
  const item = document.createElement('li');
  item.textContent = `item ${i}`;
  item.classList.add(i % 2 ? 'odd' : 'even');
  list.append(item);
}
console.log(document.querySelectorAll('li.odd').length);
