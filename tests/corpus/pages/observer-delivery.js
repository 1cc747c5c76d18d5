// hosts: browser
const say = (line) => () => console.log(line);
const [first, second] = [document.createElement('p'), document.createElement('p')];
new MutationObserver((records) => {
  console.log('older observer', records.length);
  queueMicrotask(say('its microtask'));
  second.title = 'again';
}).observe(first, { attributeFilter: ['title'] });
const younger = new MutationObserver((records, self) => console.log('younger observer', records.length, self === younger));
younger.observe(second, { attributes: true });
first.id = 'ignored';
Promise.resolve().then(say('before'));
second.title = 'one';
Promise.resolve().then(say('after'));
first.title = 'two';
setTimeout(() => {
  second.title = 'dropped';
  younger.disconnect();
  console.log('disconnected');
});
