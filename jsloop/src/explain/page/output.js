// The console, as it stood at a step.

import { button, figure, h } from "./dom.js";

/** @import { Replay } from "./replay.js" */

/** Older entries are counted, not drawn, so that a step costs the same in a run of any length. */
const ENTRIES_SHOWN = 100;
const CHARACTERS_SHOWN = 5000;

export class Output {
  #log = h("div", { class: "log" });
  hint = h("p", { class: "hint" }, "pick a line to see it printed");
  element = h(
    "section",
    { class: "box output", "aria-label": "Console" },
    h("header", {}, h("h2", {}, "Console"), this.hint),
    this.#log,
  );
  /** Called with the index of an entry that the reader picks. @type {(entry: number) => void} */
  onPick = () => {};
  /** @type {number[]} */
  #picked = [];
  /** The entries that are drawn. @type {Map<number, HTMLElement>} */
  #entries = new Map();
  #count = 0;

  clear() {
    this.#log.replaceChildren();
    this.#entries.clear();
    this.#picked = [];
    this.#count = 0;
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const count = replay.printed(step);
    if (count !== this.#count) this.#list(replay, count);
    const { printed } = replay.trace.steps[step];
    for (const [index, entry] of this.#entries) entry.classList.toggle("fresh", index === printed);
  }

  /** @param {number[]} picked */
  select(picked) {
    this.#picked = picked;
    for (const [index, entry] of this.#entries) {
      entry.ariaPressed = picked.includes(index) ? "true" : null;
    }
  }

  /** @param {Replay} replay @param {number} count */
  #list(replay, count) {
    const first = Math.max(0, count - ENTRIES_SHOWN);
    const rows = first ? [h("p", { class: "earlier" }, `${figure(first)} earlier lines`)] : [];
    this.#entries.clear();
    this.#count = count;
    let continues = false;
    for (let index = first; index < count; index++) {
      const { text, stderr, open = false, step } = replay.trace.console[index];
      const extra = text.length - CHARACTERS_SHOWN;
      const entry = button(
        { class: stderr ? "entry stderr" : "entry" },
        () => this.onPick(index),
        text.slice(0, CHARACTERS_SHOWN),
        extra > 0 && h("i", {}, ` … ${figure(extra)} more characters`),
      );
      const tone = replay.tone(replay.trace.steps[step].work);
      if (!continues) rows.push(h("div", { class: `row tone-${tone}` }));
      rows[rows.length - 1].append(entry);
      this.#entries.set(index, entry);
      continues = open;
    }
    this.#log.replaceChildren(...rows);
    this.select(this.#picked);
    this.#log.scrollTo(this.#log.scrollWidth, this.#log.scrollHeight);
  }
}
