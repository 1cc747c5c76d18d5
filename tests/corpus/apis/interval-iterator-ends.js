// hosts: node
const { setInterval: every } = require('timers/promises');
const rounds = every(5, 'round');
const report = (name) => (step) => console.log(name, step.value, step.done);
rounds.next().then(report('first'));
rounds.return('over').then(report('return'));
rounds.next().then(report('after the end'));
rounds.next().then(report('and again'));
