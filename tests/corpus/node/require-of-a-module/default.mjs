export default 2;
export const b = 3;
