const whole = 'the whole';
export { whole as 'module.exports' };
