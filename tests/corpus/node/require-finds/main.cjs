const path = require('node:path');
const attempt = (name) => {
  try {
    console.log(name, require(name));
  } catch (error) {
    console.log(name, error.name, error.code);
  }
};
for (const name of ['./data', './folder', './folder/', './typed.ts', './typed', './broken.json']) attempt(name);
for (const name of ['./none', 'none', 'node:none', '', 'plain', 'plain/extra', '@scope/dual']) attempt(name);
for (const name of ['@scope/dual/hidden.js', '#own', './throws', './throws', './syntax', 'plain/x.ts']) attempt(name);
console.log(path.relative(__dirname, require.resolve('./folder')).split(path.sep), require.resolve('fs'));
delete require.cache[require.resolve('./folder')];
attempt('./folder');
