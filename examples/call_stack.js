function welcome(guest) {
  console.log(`Bem-vindo, ${guest}!`);
}

function openDoors() {
  welcome('Alice');
  welcome('Bob');
}

openDoors();
