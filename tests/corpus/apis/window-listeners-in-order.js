// hosts: browser
for (const target of [window, document]) {
  target.addEventListener('ping', () => console.log('plain', String(target)));
  target.addEventListener('ping', () => console.log('capturing', String(target)), true);
  target.dispatchEvent(new Event('ping'));
}
