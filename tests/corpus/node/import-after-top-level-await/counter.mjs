import './slow.mjs';
export let count = 0;
export const raise = () => count++;
export default 'counter';
