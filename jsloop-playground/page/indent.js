// What Enter, Tab and a closing bracket do to the text. Each gives the text and selection afterwards.

import { highlight } from "/stepper/highlight.js";

/** @import { Snapshot } from "./history.js" */

const INDENT = "  ";

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;
/** @param {string} line */
const indentOf = (line) => line.slice(0, line.length - line.trimStart().length);

/** Types `typed` over the selection, with `rest` after the caret. @type {(now: Snapshot, typed: string, rest?: string) => Snapshot} */
export function typeOver({ text, start, end }, typed, rest = "") {
  const caret = start + typed.length;
  return { text: text.slice(0, start) + typed + rest + text.slice(end), start: caret, end: caret };
}

/** A new line, further in after an opening bracket. Its partner gets a line too. @param {Snapshot} now */
export function breakLine(now) {
  const before = now.text.slice(lineStart(now.text, now.start), now.start);
  const margin = `\n${indentOf(before)}`;
  if (!/[{[(]$/.test(before.trimEnd())) return typeOver(now, margin);
  return typeOver(now, margin + INDENT, /[}\])]/.test(now.text[now.end] ?? "") ? margin : "");
}

/**
 * A closing bracket that starts a line goes under the line that opened it.
 * @param {Snapshot} now
 * @param {string} bracket
 * @returns {Snapshot | undefined} Nothing, if it is to be typed as usual.
 */
export function closeBracket(now, bracket) {
  const start = lineStart(now.text, now.start);
  if (now.text.slice(start, now.start).trim()) return undefined;
  /** The indent of each bracket that is still open. @type {string[]} */
  const margins = [];
  for (const tokens of highlight(now.text.slice(0, start), "js")) {
    const code = tokens.filter(([kind]) => kind === "plain").map(([, text]) => text);
    for (const [found] of code.join("").matchAll(/[{[()\]}]/g)) {
      if ("{[(".includes(found)) margins.push(indentOf(tokens[0][1]));
      else margins.pop();
    }
  }
  const margin = margins.at(-1);
  return margin === undefined ? undefined : typeOver({ ...now, start }, margin + bracket);
}

/** Moves the selected lines in or out. @param {Snapshot} now @param {boolean} outwards */
export function shiftLines(now, outwards) {
  const { text, start, end } = now;
  if (!outwards && start === end) return typeOver(now, INDENT);
  const from = lineStart(text, start);
  // A selection that ends at the start of a line leaves that line alone.
  const to = `${text}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = text.slice(from, to);
  const moved = outwards ? lines.replace(/^( {1,2}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  const last = Math.max(from, end + moved.length - lines.length);
  const changed = text.slice(0, from) + moved + text.slice(to);
  return { text: changed, start: start === end ? last : from, end: last };
}
