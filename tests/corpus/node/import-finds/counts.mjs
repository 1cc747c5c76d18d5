console.log('counts runs', new URL(import.meta.url).search);
export const one = 1;
