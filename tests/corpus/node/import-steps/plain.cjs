console.log('plain runs at', step);
