console.log('a module that threw does not run again');
throw new RangeError('no');
