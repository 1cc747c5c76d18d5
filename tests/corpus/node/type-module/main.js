process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask', typeof require));
import('./old/kind.js').then(() => import('./kind.js'));
