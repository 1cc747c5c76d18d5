const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function job(name) {
  try {
    console.log(`${name} starts`);
    await sleep(10);
    console.log(`${name} finishes`);
  } finally {
    console.log(`${name} cleans up`);
  }
}

function* steppedJob(name) {
  try {
    console.log(`${name} starts`);
    yield sleep(10);
    console.log(`${name} finishes`);
  } finally {
    console.log(`${name} cleans up`);
  }
}

job('promise');

const future = steppedJob('future');
future.next();
future.return();

console.log('script ends');
