// hosts: browser
// Chromium queues a 0 ms timer as a task at once, ahead of an overdue timer that it has yet to notice.
function busy(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setTimeout(() => console.log('5 ms, overdue'), 5);
busy(20);
setTimeout(() => console.log('0 ms'), 0);
