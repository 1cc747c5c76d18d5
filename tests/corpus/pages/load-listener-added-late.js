// hosts: browser
setTimeout(() => (window.onload = () => console.log('load', document.readyState)));
setTimeout(() => addEventListener('load', () => console.log('too late')), 200);
