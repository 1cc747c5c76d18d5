const [a, c] = [1, 2];
module.exports = { a, b: c, f: function () {}, unseen: a };
