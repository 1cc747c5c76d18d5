console.log('under a package with no type', typeof require);
