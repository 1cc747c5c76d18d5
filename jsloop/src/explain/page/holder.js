// A queue, or a place where work waits for something before it can join one.

import { Box, MOST_ITEMS, chipsOf } from "./box.js";
import { figure, h } from "./dom.js";

/** @import { Replay, Spot } from "./replay.js" */

export class Holder extends Box {
  most = MOST_ITEMS;

  /**
   * @param {Spot[]} spots
   * @param {string} name
   * @param {string} title
   * @param {string} hint
   */
  constructor(spots, name, title, hint) {
    super(name, title, hint);
    this.spots = spots;
  }

  /** Its works, front first. @param {Replay} replay @param {number} step */
  contents(replay, step) {
    return replay.contents(this.spots, step);
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const works = this.contents(replay, step);
    const chips = chipsOf(replay, works, replay.named(step), this.most);
    this.fill(chips, works.length);
    this.element.classList.toggle("taken", replay.takesFrom(this.spots, step));
    return chips;
  }
}

/** Timers and requests, which count down while the host has them. */
export class HostHolder extends Holder {
  /** A countdown is large, and it is the next few that matter. */
  most = 5;
  /** @type {{ chip: HTMLElement, status: HTMLElement, began: number, due: number }[]} */
  #countdowns = [];

  /** Whatever is due soonest comes first. @param {Replay} replay @param {number} step */
  contents(replay, step) {
    const { works } = replay.trace;
    return super.contents(replay, step).sort((a, b) => (works[a].due ?? 0) - (works[b].due ?? 0));
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { steps, works } = replay.trace;
    const chips = super.draw(replay, step);
    this.#countdowns = [];
    for (const { element: chip, work } of chips) {
      const { due, queued = step } = works[work];
      const status = chip.appendChild(h("small", { class: "status" }, "in flight"));
      if (due !== undefined) this.#countdowns.push({ chip, status, began: steps[queued].ms, due });
    }
    this.tell(steps[step].ms);
    return chips;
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
