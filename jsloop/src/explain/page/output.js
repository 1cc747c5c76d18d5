// The console, as it stood at a step.

import { button, figure, h, reveal } from "./dom.js";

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
  /** Whether lines that are yet to be printed are listed too, so that any two can be picked. */
  showAll = false;
  /** @type {number[]} */
  #picked = [];
  /** The entries that are drawn. @type {Map<number, HTMLElement>} */
  #entries = new Map();
  /** Which entries those are. */
  #range = "";

  clear() {
    this.#log.replaceChildren();
    this.#entries.clear();
    this.#picked = [];
    this.#range = "";
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const count = replay.printed(step);
    const lines = replay.trace.console;
    const end = this.showAll ? Math.min(lines.length, count + ENTRIES_SHOWN) : count;
    this.#list(replay, Math.max(0, count - ENTRIES_SHOWN), end);
    for (const [index, entry] of this.#entries) {
      entry.classList.toggle("fresh", lines[index].step === step);
      entry.classList.toggle("future", index >= count);
    }
    const newest = this.#entries.get(count - 1);
    if (end === count) this.#log.scrollTop = this.#log.scrollHeight;
    else if (newest) reveal(this.#log, newest);
  }

  /** @param {number[]} picked */
  select(picked) {
    this.#picked = picked;
    for (const [index, entry] of this.#entries) {
      entry.ariaPressed = picked.includes(index) ? "true" : null;
    }
  }

  /** @param {Replay} replay @param {number} first @param {number} end */
  #list(replay, first, end) {
    if (this.#range === `${first} to ${end}`) return;
    this.#range = `${first} to ${end}`;
    const rows = first ? [h("p", { class: "earlier" }, `${figure(first)} earlier lines`)] : [];
    this.#entries.clear();
    let continues = false;
    for (let index = first; index < end; index++) {
      const { text, stderr, alert, open = false, step } = replay.trace.console[index];
      const extra = text.length - CHARACTERS_SHOWN;
      const entry = button(
        { class: stderr ? "entry stderr" : "entry" },
        () => this.onPick(index),
        alert && h("b", { class: "alert" }, "alert"),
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
  }
}
