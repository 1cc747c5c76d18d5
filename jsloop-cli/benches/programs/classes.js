// Makes N small objects, and calls their methods.
class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
}
const step = new Vector(1, 2);
let position = new Vector(0, 0);
for (let i = 0; i < N; i++) position = position.plus(step);
console.log(position.x, position.y);
