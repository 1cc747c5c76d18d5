const { promise: leader, resolve } = Promise.withResolvers();
Promise.resolve()
  .then(() => leader)
  .then((text) => console.log(`follower: ${text}`));
leader.then((text) => console.log(`leader: ${text}`));
setTimeout(() => resolve('done'), 0);
