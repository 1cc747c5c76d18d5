// Writes N records as JSON, and reads them back.
const users = Array.from({ length: N }, (_, id) => ({ id, name: `user ${id}`, tags: ['a', 'b'], isActive: id % 2 === 0 }));
const text = JSON.stringify(users);
console.log(text.length, JSON.parse(text).filter((user) => user.isActive).length);
