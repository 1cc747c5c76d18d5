// A failed import leaves the modules that it had begun to finish, and they can be imported later.
const attempt = (name) => import(name).then(() => console.log(name), (error) => console.log(name, error.name));
const pause = () => new Promise((resolve) => setTimeout(resolve, 1));
await attempt('./unlinkable.mjs');
await attempt('./fails.mjs');
await pause();
await attempt('./waits.mjs');
await attempt('./later.mjs');
await attempt('./unreached.mjs');
await attempt('./fails.mjs');
