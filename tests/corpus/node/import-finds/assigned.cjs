exports.a = 1;
module.exports.b = 2;
exports['c d'] = 3;
Object.defineProperty(exports, '__esModule', { value: true });
Object.assign(exports, { unseen: 4 });
