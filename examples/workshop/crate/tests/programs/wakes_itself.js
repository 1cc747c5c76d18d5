// In Rust, each pause is a future that calls its own waker and is pending once.
async function count(name) {
  for (let i = 1; i <= 2; i++) {
    console.log(`${name} ${i}`);
    await null;
  }
}
count('a');
count('b');
console.log('script ends');
