// The part of a trace's JSON that the page reads. `explain/model/` says what each field means.

/** @typedef {{ source: number, line: number }} At */
/**
 * @typedef {"promise" | "waker" | "timer" | "io" | "pool" | "lane" | "nextTick" | "microtask"
 *   | "task" | "immediate" | "frame" | "running"} Place
 */
/** @typedef {"userBlocking" | "userVisible" | "background"} Priority */
/**
 * @typedef {object} Work
 * @property {string} kind
 * @property {string} label
 * @property {At} [at]
 * @property {number} [queued]
 * @property {number} [due]
 * @property {number} [waitsOn]
 * @property {boolean} [hidden]
 * @property {Priority} [priority]
 * @property {number} [lane]
 */
/**
 * @typedef {object} TracedPromise
 * @property {string} label
 * @property {At} [at]
 * @property {number} made
 * @property {boolean} [internal]
 * @property {{ step: number, leader?: number }} [follows]
 * @property {{ step: number, rejected?: boolean, value: string }} [settled]
 * @property {number} lastUsed
 */
/** @typedef {{ name: string, values: { step: number, text?: string, changed?: boolean }[] }} Variable */
/** @typedef {{ name: string, at?: At, parent?: number, variables?: Variable[] }} Frame */
/** @typedef {{ text: string, stderr?: boolean, open?: boolean, alert?: boolean, step: number }} Line */
/** @typedef {{ step: number, html: string, changed?: number }} Paint */
/**
 * @typedef {object} Step
 * @property {string} action
 * @property {number} ms
 * @property {number} turn
 * @property {string} phase
 * @property {number} [work]
 * @property {At} [at]
 * @property {number} [stack]
 * @property {{ work: number, from?: Place, to?: Place }[]} [moves]
 * @property {number} [lasts]
 * @property {number} says
 * @property {{ work?: number, promise?: number }[]} [about]
 * @property {{ rival: number, says: number }} [race]
 */
/**
 * @typedef {object} Trace
 * @property {"node" | "esm" | "browser"} host
 * @property {{ name: string, text?: string, package?: string }[]} sources
 * @property {Work[]} works
 * @property {Frame[]} frames
 * @property {TracedPromise[]} [promises]
 * @property {Paint[]} [paints]
 * @property {{ step: number, callbacks: number, waiting: number }[]} [folds]
 * @property {string[]} sentences
 * @property {Line[]} console
 * @property {Step[]} steps
 * @property {{ code?: number, error?: string, limit?: string, truncated?: boolean }} end
 */

export {};
