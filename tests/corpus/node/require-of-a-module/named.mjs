console.log('named runs');
export const a = 1;
