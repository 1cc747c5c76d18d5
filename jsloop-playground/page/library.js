// The user's programs, and the links that they have opened.
//
// Each is stored under a key of its own, so work on one never touches another. A tab writes over a
// program only if storage still holds the version that the tab began from. If another tab has
// changed it since, this tab's version becomes a new program.

import { readProgram } from "./program.js";
import { recall, remember, storedUnder } from "./storage.js";

/** @import { Program } from "./program.js" */
/**
 * @typedef {object} Saved
 * @property {string} id `own-…` or `link-…`.
 * @property {Program} program
 * @property {string} [name] Without one, it is named after its text.
 * @property {string} [lesson] The lesson that it began as.
 * @property {number} [changed] When, as `Date.now()` counts.
 * @property {boolean} [deleted] It stays in storage until the deleted ones are erased.
 * @property {string} [version] The fingerprint of the stored program that this one descends from.
 */

export class Library {
  /** @type {Map<string, Saved>} */
  #stored = new Map();
  /** What storage would not take. It lasts as long as the tab. @type {Map<string, Saved>} */
  #refused = new Map();
  onChange = () => {};

  constructor() {
    this.#read();
    addEventListener("storage", () => {
      this.#read();
      this.onChange();
    });
    addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
  }

  /** Whether closing the tab would lose something that was typed. */
  get isAtRisk() {
    return [...this.#refused.values()].some((saved) => isOwn(saved) && !saved.deleted);
  }

  /** The latest first. */
  get all() {
    const all = new Map([...this.#stored, ...this.#refused]);
    return [...all.values()].sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
  }

  /** @param {string} id */
  get(id) {
    return this.#refused.get(id) ?? readSaved(id);
  }

  /** @param {Saved} wanted @returns {Saved} As it was kept: with a new id, if it had to be a copy. */
  put(wanted) {
    const theirs = readSaved(wanted.id);
    const version = fingerprint(wanted.program);
    const clashes = theirs && theirs.version !== wanted.version && theirs.version !== version;
    const saved = clashes ? { ...wanted, id: newId() } : wanted;
    this.#refused.delete(wanted.id);
    if (remember(`program.${saved.id}`, { ...saved, version })) {
      this.#stored.set(saved.id, { ...saved, version });
    } else {
      this.#refused.set(saved.id, saved);
    }
    this.onChange();
    return this.get(saved.id) ?? saved;
  }

  /** @param {string} id @param {Pick<Saved, "name" | "deleted">} change */
  amend(id, change) {
    const saved = this.get(id);
    if (saved) this.put({ ...saved, ...change });
  }

  /** Erases the deleted programs, and offers the room to those that were refused. */
  erase() {
    for (const { id } of this.all.filter((saved) => this.get(saved.id)?.deleted)) {
      remember(`program.${id}`, null);
      this.#stored.delete(id);
      this.#refused.delete(id);
    }
    for (const saved of [...this.#refused.values()]) this.put(saved);
    this.onChange();
  }

  #read() {
    const all = storedUnder("program.").flatMap((id) => readSaved(id) ?? []);
    this.#stored = new Map(all.map((saved) => [saved.id, saved]));
  }
}

/** @param {string} id @returns {Saved | undefined} */
function readSaved(id) {
  const saved = recall(`program.${id}`);
  const program = readProgram(saved?.program);
  return program ? { ...saved, id, program } : undefined;
}

/** @param {Saved} saved */
export const isOwn = (saved) => saved.id.startsWith("own-");

export const newId = () => `own-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

/** A short word that differs for different values: two 32-bit hashes. @param {unknown} value */
export function fingerprint(value) {
  const text = JSON.stringify(value);
  let [first, second] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ (first >>> 13), 0x5bd1e995);
  }
  return (first >>> 0).toString(36) + (second >>> 0).toString(36);
}
