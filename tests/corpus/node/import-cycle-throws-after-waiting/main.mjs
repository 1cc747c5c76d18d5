// The error ends the program, though the throwing module shares its promise with its cycle.
import './other.mjs';
console.log('main');
throw new Error('late');
