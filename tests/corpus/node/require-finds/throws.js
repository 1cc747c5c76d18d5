console.log('a file that threw runs again');
throw new RangeError('no');
