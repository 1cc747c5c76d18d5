// A colour is not read back as it was written, which is why comparing it with '#ff0000' fails.
for (const colour of ['#f00', '#00FF7f', 'RED', 'rgb(1,2,300)', 'rgb(1 2 3)', 'var(--Mine)']) {
  button.style.color = button.style.backgroundColor = colour;
  button.style.setProperty('--my-color', colour);
  console.log(button.style.color, button.getAttribute('style'));
}
