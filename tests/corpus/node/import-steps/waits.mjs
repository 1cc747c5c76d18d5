console.log('waits begins at', step);
await null;
