async function runA() {
  console.log('PRE await A - runA');
  await null;
  console.log('POS await A - runA');
}

console.log('A');
setTimeout(() => console.log('setTimeout A'), 0);
runA();
for (let i = 0; i < 2; i++) {
  console.log(`For loop A - ${i}`);
}
