// The server. It runs programs and gives every explanation; the page only shows them.

/** @import { Trace } from "/stepper/trace.js" */
/** @import { Host, Program } from "./program.js" */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} chapter
 * @property {string} title
 * @property {string} explanation
 * @property {string | null} javascript
 * @property {boolean} playable Whether the sandbox has all that its JavaScript needs.
 * @property {number[]} clicks
 * @property {string} rust
 * @property {Host} host
 */
/** @typedef {{ message: string, line: number | null, limit: boolean }} Problem */
/** @typedef {{ id: string, trace: Trace | null, problem: Problem | null }} Run */
/** @typedef {{ step: number, text: string }} Link */
/** @typedef {{ line: number, links: Link[] }} Chain */
/** @typedef {{ first: Chain, second: Chain, common: Link | null, rule: string, race: string | null }} Why */
/** @typedef {{ stdout: string, problem: Problem | null }} Printed */
/** @typedef {{ orders: { stdout: string, delays: string[] }[], complete: boolean }} Orders */

/** @param {string} path @param {RequestInit} [options] */
async function ask(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is `jsloop play` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Aborting `signal` also ends the run. @type {(path: string, program: Program, signal: AbortSignal) => Promise<any>} */
async function send(path, program, signal) {
  const headers = { "Content-Type": "application/json" };
  // An editor can hold half of a surrogate pair, which is not text to Rust.
  const body = JSON.stringify(program, (_, value) => value?.toWellFormed?.() ?? value);
  return (await ask(path, { method: "POST", headers, body, signal })).json();
}

/** @type {() => Promise<Lesson[]>} */
export const lessons = async () => (await ask("lessons")).json();

/** @type {(program: Program, signal: AbortSignal) => Promise<Run>} */
export const run = (program, signal) => send("run", program, signal);

/** @type {(program: Program, signal: AbortSignal) => Promise<Printed>} */
export const output = (program, signal) => send("output", program, signal);

/** @type {(program: Program, signal: AbortSignal) => Promise<Orders>} */
export const orders = (program, signal) => send("orders", program, signal);

/** @type {(id: string, a: number, b: number) => Promise<Why>} */
export const why = async (id, a, b) => (await ask(`runs/${id}/why/${a}/${b}`)).json();

/** @type {(id: string) => Promise<Blob>} */
export const page = async (id) => (await ask(`runs/${id}/page`)).blob();

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
