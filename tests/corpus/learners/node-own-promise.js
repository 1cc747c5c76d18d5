// hosts: node
// A program that installs its own Promise does not disturb Node's modules.
globalThis.Promise = class { constructor() { console.log('my promise'); } };
require('timers/promises').setTimeout(1, 'slept').then(console.log);
