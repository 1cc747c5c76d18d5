// The things that can be open: a lesson, a puzzle, a link, or a program of the user's.

import { askPuzzle } from "./api.js";
import { fingerprint } from "./library.js";
import { fromFragment, isShareLink } from "./links.js";
import { nameFrom, newProgram, resembles } from "./program.js";

/** @import { Course, Lesson } from "./api.js" */
/** @import { Saved } from "./library.js" */
/** @import { Program } from "./program.js" */
/**
 * @typedef {object} Entry
 * @property {string} key Its value in the menu.
 * @property {string} title
 * @property {Program} program
 * @property {string} [fragment] The end of an address that opens it for anyone.
 * @property {Lesson} [lesson] The lesson that it is, or is an edited copy of.
 * @property {number} [level] A puzzle's.
 * @property {Saved} [saved]
 */

const STARTER = `console.log("script");
setTimeout(() => console.log("timeout"), 0);
Promise.resolve().then(() => console.log("promise"));
`;
const NO_JAVASCRIPT = "// This lesson is about Rust itself, and has no JavaScript.\n";

/** It is stored once it is edited. @type {Entry} */
export const NEW_ENTRY = { key: "new", title: "New program", program: newProgram(STARTER) };

/** @param {Lesson} lesson @returns {Entry} */
export function lessonEntry(lesson) {
  const { name, title, source, language, host, clicks, routes } = lesson;
  const program = newProgram(source ?? NO_JAVASCRIPT, { language, host, clicks });
  if (routes) program.routes = routes;
  return { key: name, title, program, lesson, fragment: `#${name}` };
}

/** @param {Saved} saved @param {Course} course @returns {Entry} */
export function savedEntry(saved, { lessons }) {
  const { id, name, program } = saved;
  const lesson = lessons.find(
    (it) => it.name === saved.lesson && resembles(program.source, it.source ?? NO_JAVASCRIPT),
  );
  const title = name || (lesson ? `${lesson.title} (edited)` : nameFrom(program.source));
  return { key: id, title, program, lesson, saved };
}

/**
 * What an address names. It throws a sentence for the user if that is nothing.
 * @param {string} fragment `#v2.…`, `#LESSON`, `#puzzle-LEVEL-SEED`, or `#puzzle-LEVEL` for any.
 * @param {Course} course
 * @returns {Promise<Entry>}
 */
export async function entryAt(fragment, course) {
  if (isShareLink(fragment)) {
    const linked = await fromFragment(fragment);
    return { ...savedEntry({ id: `link-${fingerprint(linked)}`, ...linked }, course), fragment };
  }
  const lesson = course.lessons.find(({ name }) => fragment === `#${name}`);
  if (lesson) return lessonEntry(lesson);

  const any = String(Math.floor(Math.random() * 100_000));
  const [, digit, seed = any] = /^#puzzle-(\d)(?:-(\d{1,15}))?$/.exec(fragment) ?? [];
  const level = Number(digit);
  if (!course.levels[level - 1]) throw new Error("This link names no lesson, puzzle or program.");
  const program = newProgram(await askPuzzle(level, Number(seed)));
  const key = `puzzle-${level}-${seed}`;
  return { key, title: `Level ${level}, puzzle ${seed}`, program, level, fragment: `#${key}` };
}
