const size: number = 3;
module.exports = { size };
