const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function nap(name, ms) {
  for (let i = 1; i <= 2; i++) {
    await sleep(ms);
    console.log(`${name} ${i}`);
  }
}
nap('slow', 300);
nap('quick', 200);
