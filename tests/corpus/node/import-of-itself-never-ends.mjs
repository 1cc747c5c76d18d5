console.log('waits for itself');
await import(import.meta.url);
