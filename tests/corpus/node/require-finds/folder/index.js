console.log('the folder runs');
module.exports = 'folder';
