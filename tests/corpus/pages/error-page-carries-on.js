// hosts: browser
onerror = (message, file, line, column, error) => console.log('onerror', error.name);
addEventListener('unhandledrejection', (event) => console.log('rejection', event.reason));
setTimeout(() => console.log('still here'));
Promise.reject('no');
button.addEventListener('click', () => null.x);
button.addEventListener('click', () => console.log('the next listener'));
button.click();
missing();
