function heavyTask(url) {
  fetch(url)
    .then((response) => response.json())
    .then((todo) => console.log(`Task 2: ${todo.title}`));
}

// A data: URL needs no server, and Node answers it within microtasks. To watch a real wait, pass a
// server's URL, or in the playground put '/todos/1' here.
const url = globalThis.process?.argv[2] ?? 'data:application/json,{"title":"delectus aut autem"}';
console.log('Task 1');
heavyTask(url);
console.log('Task 3');
