console.log('leaf runs at', step);
