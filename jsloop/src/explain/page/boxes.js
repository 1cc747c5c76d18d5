// The boxes that work moves through: the call stack, the host and the queues.

import { figure, h } from "./dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { At, Place } from "./trace.js" */

/** The width that a chip needs to stay readable, in ems. */
const CHIP_WIDTH = 5.5;
/** The height of a chip in a column, with its gap, in ems. */
const ROW_HEIGHT = 2.05;

class Box {
  list = h("ol", { class: "chips" });
  /** How many chips fit. */
  room = 1;

  /**
   * @param {string} name Its class, which places and colours it.
   * @param {string} title
   * @param {string} hint
   */
  constructor(name, title, hint) {
    const head = h("header", {}, h("h2", {}, title), h("p", { class: "hint" }, hint));
    this.element = h("section", { class: `box ${name}`, "aria-label": title }, head, this.list);
  }

  measure() {
    const { fontSize, flexDirection } = getComputedStyle(this.list);
    const [width, height] = [this.list.clientWidth, this.list.clientHeight];
    const fit = flexDirection === "row" ? width / CHIP_WIDTH : height / ROW_HEIGHT;
    this.room = Math.max(2, Math.floor(fit / parseFloat(fontSize)));
  }

  /**
   * @param {HTMLElement[]} chips
   * @param {number} count How many there would be, with room for all.
   */
  fill(chips, count) {
    if (count > chips.length) {
      chips.pop();
      chips.push(h("li", { class: "more" }, `${figure(count - chips.length)} more`));
    }
    this.list.replaceChildren(...chips);
  }
}

/**
 * @param {string} key The same wherever the work is, so that it can be seen to travel.
 * @param {string} classes
 * @param {string} label
 * @param {At | undefined} at
 */
function chipOf(key, classes, label, at) {
  const attributes = { class: `chip ${classes}`, "data-key": key, title: label };
  return h("li", attributes, h("b", {}, label), " ", at && h("small", {}, `line ${at.line}`));
}

export class CallStack extends Box {
  constructor() {
    super("stack", "Call stack", "");
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { work } = replay.trace.steps[step];
    const { depth, top } = replay.stack(step, this.room);
    const chips = top.map((index) => {
      const { name, at, parent } = replay.trace.frames[index];
      // The bottom frame is the work itself, so it travels here from its queue.
      const key = parent === undefined ? `work ${work}` : `frame ${index}`;
      return chipOf(key, `frame tone-${replay.tone(work)}`, name, at);
    });
    this.fill(chips, depth);
    this.element.dataset.tone = depth ? replay.tone(work) : "idle";
  }
}

/** A queue, or a place where work waits for something before it can join one. */
export class Holder extends Box {
  /** @type {{ chip: HTMLElement, status: HTMLElement, began: number, due: number }[]} */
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

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { steps, works } = replay.trace;
    const { count, first } = replay.contents(this.places, step, this.room);
    this.#countdowns = [];
    const chips = first.map(({ work, place }) => {
      const { label, at, due, queued = step } = works[work];
      const chip = chipOf(`work ${work}`, `tone-${replay.tone(work)}`, label, at);
      if (place === "timer" || place === "io") {
        const status = chip.appendChild(h("small", { class: "status" }, "in flight"));
        if (due !== undefined)
          this.#countdowns.push({ chip, status, began: steps[queued].ms, due });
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
    for (const { chip, status, began, due } of this.#countdowns) {
      const left = Math.max(0, due - ms);
      chip.style.setProperty("--left", String(due > began ? left / (due - began) : 0));
      status.textContent = left ? `${figure(left)} ms left` : "time is up";
    }
  }
}
