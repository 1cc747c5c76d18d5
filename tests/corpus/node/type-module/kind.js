console.log('beside it', typeof require);
