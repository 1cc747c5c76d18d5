// The part of a trace's JSON that the page reads. `trace.rs` says what each field means.

/** @typedef {{ source: number, line: number }} At */
/**
 * @typedef {"promise" | "timer" | "io" | "nextTick" | "microtask" | "task" | "immediate" | "frame"
 *   | "running"} Place
 */
/** @typedef {{ kind: string, label: string, at?: At, queued?: number, ran?: number, due?: number }} Work */
/** @typedef {{ name: string, at?: At, parent?: number }} Frame */
/** @typedef {{ text: string, stderr?: boolean, open?: boolean, step: number }} Line */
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
 * @property {number} [printed]
 * @property {number} [lasts]
 * @property {number} says
 * @property {{ rival: number, says: number }} [race]
 */
/**
 * @typedef {object} Trace
 * @property {"node" | "esm" | "browser"} host
 * @property {{ name: string, text?: string }[]} sources
 * @property {Work[]} works
 * @property {Frame[]} frames
 * @property {string[]} sentences
 * @property {Line[]} console
 * @property {Step[]} steps
 * @property {{ code?: number, error?: string, truncated?: boolean }} end
 */

export {};
