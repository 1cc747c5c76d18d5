const attempt = (name) => {
  try {
    console.log(name, require(name));
  } catch (error) {
    console.log(name, error.name, error.code);
  }
};
Promise.resolve().then(() => console.log('microtask'));
for (const name of ['named', 'default', 'whole', 'waits', 'needs-waits', 'throws', 'throws']) attempt(`./${name}.mjs`);
import('./named.mjs').then((named) => console.log(named === require('./named.mjs')));
import('./circle.mjs');
