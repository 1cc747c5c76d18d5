async function inner() {
  console.log('inner');
}

async function outer() {
  console.log('outer starts');
  await inner();
  process.nextTick(() => console.log('tick from outer'));
  console.log('outer resumes');
}

function question() {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  outer().then(() => console.log('outer is done'));
  const promise = new Promise((resolve) => {
    console.log('executor');
    resolve();
  });
  promise.then(() => console.log('then'));
  process.nextTick(() => console.log('tick'));
}

setTimeout(question, 0);
