async function answer() {
  console.log('inside');
  return 42;
}
answer().then((n) => console.log(`gave ${n}`));
console.log('after the call');
