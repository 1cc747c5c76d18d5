function contest(place) {
  setTimeout(() => console.log(`${place}: timeout`), 0);
  setImmediate(() => console.log(`${place}: immediate`));
}

contest('script');
setTimeout(() => contest('timer'), 50);
