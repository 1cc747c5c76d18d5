console.log('never printed');
export {};
