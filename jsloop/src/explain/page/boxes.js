// The boxes that work moves through: the call stack, the host and the queues.

import { figure, h } from "./dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { At, Place } from "./trace.js" */

/** The width that a chip needs to stay readable, in ems. */
const CHIP_WIDTH = 8;
/** The height of a frame with its gap, in ems. */
const FRAME_HEIGHT = 2.3;

class Box {
  list = h("ol", { class: "chips" });
  count = h("span", { class: "count" });

  /**
   * @param {string} name Its class, which places and colours it.
   * @param {string} title
   * @param {string} hint
   */
  constructor(name, title, hint) {
    const head = h("header", {}, h("h2", {}, title), this.count, h("p", { class: "hint" }, hint));
    this.element = h("section", { class: `box ${name}`, "aria-label": title }, head, this.list);
  }

  /** How many columns and rows of chips fit. */
  room = { columns: 3, rows: 1 };

  /** @param {number} rowHeight In ems. */
  measure(rowHeight) {
    const em = parseFloat(getComputedStyle(this.list).fontSize);
    this.room = {
      columns: Math.max(1, Math.floor((this.list.clientWidth / em - 3) / CHIP_WIDTH)),
      rows: Math.max(1, Math.floor((this.list.clientHeight / em + 0.3) / rowHeight)),
    };
  }

  /**
   * @param {HTMLElement[]} chips
   * @param {number} count How many there would be, with room for all.
   */
  fill(chips, count) {
    this.list.replaceChildren(...chips);
    const hidden = count - chips.length;
    if (hidden) this.list.append(h("li", { class: "more" }, `+${figure(hidden)}`));
    this.count.textContent = count ? figure(count) : "";
  }
}

/** @type {(at: At | undefined) => string} */
const lineOf = (at) => (at ? `line ${at.line}` : "");

/** @type {(attributes: Record<string, string>, label: string, detail: string) => HTMLElement} */
const chipOf = (attributes, label, detail) =>
  h("li", { ...attributes, title: label }, h("b", {}, label), " ", h("small", {}, detail));

export class CallStack extends Box {
  constructor() {
    super("stack", "Call stack", "what is running now");
  }

  measure() {
    super.measure(FRAME_HEIGHT);
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { work } = replay.trace.steps[step];
    const { depth, top } = replay.stack(step, this.room.rows);
    if (depth > top.length && top.length > 1) top.pop();
    const chips = top.map((index) => {
      const { name, at, parent } = replay.trace.frames[index];
      // The bottom frame is the work itself, so it travels here from its queue.
      const key = parent === undefined ? `work ${work}` : `frame ${index}`;
      const attributes = { class: `chip frame tone-${replay.tone(work)}`, "data-key": key };
      return chipOf(attributes, name, lineOf(at));
    });
    this.fill(chips, depth);
    this.element.dataset.tone = depth ? replay.tone(work) : "idle";
  }
}

/** A queue, or a place where work waits for something before it can join one. */
export class Holder extends Box {
  /** @type {{ chip: HTMLElement, began: number, due: number }[]} */
  #countdowns = [];

  /**
   * @param {Place[]} places
   * @param {string} name
   * @param {string} title
   * @param {string} hint
   */
  constructor(places, name, title, hint) {
    super(name, title, hint);
    this.places = places;
  }

  measure() {
    super.measure(3);
    if (this.element.matches(".queue")) this.room.rows = 1;
    this.list.style.setProperty("--columns", String(this.room.columns));
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { steps, works } = replay.trace;
    const { count, first } = replay.contents(this.places, step, this.room.columns * this.room.rows);
    this.#countdowns = [];
    const chips = first.map(({ work, place }) => {
      const { label, at, due, queued = step } = works[work];
      const attributes = { class: `chip tone-${replay.tone(work)}`, "data-key": `work ${work}` };
      const chip = chipOf(attributes, label, place === "io" ? "in flight" : lineOf(at));
      if (due !== undefined && (place === "timer" || place === "io")) {
        this.#countdowns.push({ chip, began: steps[queued].ms, due });
      }
      return chip;
    });
    this.fill(chips, count);
    const taken = steps[step].moves?.some(
      ({ from, to }) => to === "running" && from && this.places.includes(from),
    );
    this.element.classList.toggle("taken", Boolean(taken));
  }

  /** @param {number} ms The loop's time. */
  tell(ms) {
    for (const { chip, began, due } of this.#countdowns) {
      const left = Math.max(0, due - ms);
      chip.style.setProperty("--left", String(due > began ? left / (due - began) : 0));
      chip.children[1].textContent = left ? `${figure(left)} ms left` : "time is up";
    }
  }
}
