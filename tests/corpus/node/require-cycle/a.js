exports.early = 1;
console.log('a sees', require('./b'), require.main === module);
exports.late = 2;
