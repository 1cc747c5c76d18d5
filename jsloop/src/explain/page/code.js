// Source text with line numbers, colours and marked lines.

import { h, reveal } from "./dom.js";
import { highlight } from "./highlight.js";

export class CodeView {
  lines = h("div", { class: "lines" });
  /** As tall as the text, so that an editor can lay its textarea over it. */
  sheet = h("div", { class: "sheet" }, this.lines);
  element = h("div", { class: "code" }, this.sheet);
  /** What each line was drawn from. @type {string[]} */
  #drawn = [];
  /** @type {Map<string, HTMLElement>} */
  #marks = new Map();

  /**
   * Redraws only the lines that differ, so that typing in a long program stays quick.
   * @param {string} source
   * @param {import("./highlight.js").Language} language
   */
  show(source, language) {
    const tokens = highlight(source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), language);
    const old = this.#drawn;
    const fresh = tokens.map((line) => JSON.stringify(line));
    const { head, tail } = sharedEnds(old, fresh);

    const rows = [...this.lines.children];
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    const added = document.createDocumentFragment();
    for (const line of tokens.slice(head, fresh.length - tail)) {
      const row = added.appendChild(h("div", { class: "line" }));
      for (const [kind, text] of line) {
        row.append(kind === "plain" ? text : h("span", { class: `token-${kind}` }, text));
      }
    }
    this.lines.insertBefore(added, rows[old.length - tail] ?? null);
    this.#drawn = fresh;
  }

  /**
   * Moves the class `mark` to a line, counted from 1, and brings that line into sight.
   * @param {string} mark
   * @param {number} [line] None takes the mark away.
   */
  mark(mark, line) {
    const row = line ? this.lines.children[line - 1] : undefined;
    this.#marks.get(mark)?.classList.remove(mark);
    this.#marks.delete(mark);
    if (!(row instanceof HTMLElement)) return;
    row.classList.add(mark);
    this.#marks.set(mark, row);
    reveal(this.element, row);
  }
}

/**
 * How many characters or lines an edit left alone at the start, and how many at the end.
 * @param {string | string[]} before
 * @param {string | string[]} after
 */
export function sharedEnds(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail };
}
