function heavyTask(url) {
  fetch(url)
    .then((response) => response.json())
    .then((todo) => console.log(`Task 2: ${todo.title}`));
}

// Any URL that answers with a title will do: a server's, or one of the playground's routes.
const url = globalThis.process?.argv[2] ?? 'data:application/json,{"title":"delectus aut autem"}';
console.log('Task 1');
heavyTask(url);
console.log('Task 3');
