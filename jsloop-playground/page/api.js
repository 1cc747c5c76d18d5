// The jobs that Rust does for the page. It runs programs and gives every explanation; the page only
// shows them. `src/jobs/mod.rs` is the other side, and describes a reply.

import { sendToServer } from "./server.js";
import { workerTransport } from "./workers.js";

/** @import { Trace } from "/stepper/trace.js" */
/** @import { Click, Host, Language, Program, Route } from "./program.js" */

/** @typedef {(job: string, signal?: AbortSignal) => Promise<Uint8Array>} Transport */
/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} chapter
 * @property {string} title
 * @property {string} explanation
 * @property {string | null} source
 * @property {Language} language
 * @property {boolean} playable Whether the sandbox has all that its source needs.
 * @property {Click[]} clicks
 * @property {Route[] | null} routes In place of the usual ones.
 * @property {string} rust
 * @property {Host} host
 */
/** @typedef {{ lessons: Lesson[], levels: string[] }} Course */
/** @typedef {Program & { seed: number, epoch: number, zone: string }} Seeded Every run of it is the same. */
/** @typedef {{ language: Language, host: Host }} Offer */
/** @typedef {{ message: string, line?: number, kind: "refusal" | "error" | "limit", offer?: Offer }} Problem */
/** @typedef {{ trace: Trace | null, problem: Problem | null }} Run */
/** @typedef {{ kind: string, detail?: string | number }} Ending */
/** @typedef {{ output: string, ending: Ending }} Printed Its output is both stdout and stderr. */
/** @typedef {Printed & { delays: string[], schedule: string, clockVaries: boolean }} Order */
/** @typedef {{ orders: Order[], complete: boolean, coverage: string }} Exploration */
/** @typedef {{ step: number, text: string, label: string }} Link */
/** @typedef {{ line: number, links: Link[] }} Chain */
/**
 * @typedef {object} Why
 * @property {"needs" | "rule" | "timing"} verdict
 * @property {string} title
 * @property {string} rule
 * @property {string | null} race
 * @property {Link | null} common
 * @property {Chain} first
 * @property {Chain} second
 * @property {number} step
 */
/** @typedef {{ right: boolean, when: string | null, places: { right: boolean, pair: [number, number] | null }[] }} Marks */

/** The text of one of the file's own parts. @param {string} id */
const partOfFile = (id) => document.getElementById(id)?.textContent ?? "";
const transport = partOfFile("worker")
  ? workerTransport(partOfFile("module"), partOfFile("worker"))
  : sendToServer;

/**
 * It throws a sentence for the user if there is no answer. Aborting `signal` ends the job.
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function ask(name, fields, signal) {
  // An editor can hold half of a surrogate pair, which is not text to Rust.
  const json = JSON.stringify({ [name]: fields }, (_, value) => value?.toWellFormed?.() ?? value);
  const reply = await transport(json, signal);
  /** @type {(from: number, to?: number) => string} */
  const text = (from, to) => new TextDecoder().decode(reply.subarray(from, to));
  const { ok, refused, died } = JSON.parse(text(reply.lastIndexOf(0) + 1));
  if (died === undefined && refused === undefined) return ok;
  if (died === undefined) throw new Error(refused);
  if (name === "run") return ask("recover", { recording: text(0, reply.indexOf(0)), died }, signal);
  throw new Error(died === "time" ? "That took too long." : `The engine failed: ${died}`);
}

/** @type {(program: Program) => Seeded} */
export const seeded = (program) => ({
  ...program,
  seed: program.seed ?? Math.floor(Math.random() * 2 ** 32),
  epoch: Date.now(),
  zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
});

/** @type {() => Promise<Course>} */
export const askCourse = () => ask("course", {});

/** @type {(level: number, seed: number) => Promise<string>} */
export const askPuzzle = (level, seed) => ask("puzzle", { level, seed });

/** Throws if the program is too large to run. @type {(program: Seeded) => Promise<void>} */
export const askAdmit = (program) => ask("admit", { program });

/** @type {(program: Seeded, schedule?: string, signal?: AbortSignal) => Promise<Run>} */
export const askRun = (program, schedule, signal) =>
  ask("run", { program, schedule }, signal).catch((error) => ({
    trace: null,
    problem: { message: error.message, kind: "refusal" },
  }));

/** @type {(program: Seeded, signal: AbortSignal) => Promise<Printed>} */
export const askOutcome = (program, signal) => ask("outcome", { program }, signal);

/** @type {(program: Seeded, trace: Trace, signal?: AbortSignal) => Promise<{ exploration: Exploration, trace: Trace | null }>} */
export const askExplore = (program, trace, signal) => ask("explore", { program, trace }, signal);

/** @type {(trace: Trace, first: number, second: number) => Promise<Why>} */
export const askWhy = (trace, first, second) => ask("why", { trace, first, second });

/** @type {(trace: Trace, order: number[]) => Promise<Marks>} */
export const askGuess = (trace, order) => ask("guess", { trace, order });

/** @type {(trace: Trace) => Promise<string>} */
export const askPage = (trace) => ask("page", { trace });
