function heavyTask() {
  console.log('Task 2: 지연 없이 실행!');
}

console.log('Task 1');
heavyTask();
console.log('Task 3');
