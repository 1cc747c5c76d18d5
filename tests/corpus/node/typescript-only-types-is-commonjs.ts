import type { Stats } from 'node:fs';
export type Size = Stats['size'];
process.nextTick((): void => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
