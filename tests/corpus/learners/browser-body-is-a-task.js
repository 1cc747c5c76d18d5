// hosts: browser
// A browser reads a body in a task, and window.name is always a string.
var name = 5;
setTimeout(() => {
  new Response('body').text().then((text) => console.log(text, typeof name));
  setTimeout(() => console.log('timer'), 0);
  Promise.resolve().then(() => {}).then(() => {}).then(() => {}).then(() => console.log('four steps'));
}, 50);
