const a = require('./a');
module.exports = { saw: { ...a } };
