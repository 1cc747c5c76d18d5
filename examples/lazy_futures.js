async function job(name) {
  console.log(`${name} starts`);
  await null;
  console.log(`${name} ends`);
}

async function main() {
  const lazy = () => job('lazy');
  const eager = job('eager');
  console.log('both are made');
  await eager;
  await lazy();
}

main();
