// What someone looking at the browser's tab would see: the page as it was last painted, and a wheel
// that turns only while the thread is free.

import { figure, h } from "./dom.js";
import { languageOf } from "./highlight.js";
import { Picture } from "./picture.js";

/** @import { Replay } from "./replay.js" */

/** When a busy thread is called frozen: the web's "long task", or a drain that looks endless. */
const FROZEN = { ms: 50, microtasks: 10 };

export class Screen {
  /**
   * Makes the page clickable. It is given the element, and the time of the step on show.
   * @type {((selector: string, ms: number) => void) | undefined}
   */
  onClick;
  /** Whether this run has a picture of the page. */
  isDrawn = false;
  #ms = 0;
  #status = h("b");
  #detail = h("small");
  #picture = new Picture((selector) => this.onClick?.(selector, this.#ms));
  #stale = h("p", { class: "stale" }, "The document has changed since this was painted.");
  /** Room for the page's own controls. */
  tools = h("div", { class: "tools" });
  element = h(
    "section",
    { class: "box screen", "aria-label": "The page" },
    h("header", {}, h("span", { class: "wheel" }), h("p", {}, this.#status, " ", this.#detail)),
    this.#picture.element,
    this.#stale,
    this.tools,
  );

  /** Makes room for a picture if the program does anything with its page. @param {Replay} [replay] */
  arrange(replay) {
    const { paints = [], sources = [] } = replay?.trace ?? {};
    const changes = paints.some(({ changed }) => changed !== undefined);
    const isPage = languageOf(sources[0]?.name ?? "") === "html";
    const isClicked = this.onClick !== undefined || Boolean(replay?.uses(["input"]));
    this.isDrawn = paints.length > 0 && (changes || isPage || isClicked);
    this.#picture.element.hidden = !this.isDrawn;
    this.#stale.hidden = !changes;
    this.element.classList.toggle("drawn", this.isDrawn);
    this.element.classList.toggle("clickable", this.onClick !== undefined);
    this.#say("free", "The page", "");
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { steps, paints = [] } = replay.trace;
    this.#ms = steps[step].ms + (steps[step].lasts ?? 0);
    const paint = paints.findLast((it) => it.step <= step);
    if (this.isDrawn) this.#picture.show(paint?.html ?? "");
    this.#stale.classList.toggle("is-so", (paint?.changed ?? Infinity) <= step);
    this.#gauge(replay, step);
  }

  /** Shows how long the running task has kept the thread. @param {Replay} replay @param {number} step */
  #gauge(replay, step) {
    const { steps, end, folds = [] } = replay.trace;
    const now = steps[step];
    let microtasks = 0;
    let start = step;
    for (; start > 0 && steps[start].action !== "idle"; start--) {
      const { action, work } = steps[start];
      if (action === "fold") microtasks += folds.find((it) => it.step === start)?.callbacks ?? 0;
      if (action !== "run") continue;
      if (replay.tone(work) !== "micro") break;
      microtasks++;
    }
    const ms = this.#ms - steps[start].ms;
    const drained = now.stack === undefined && !replay.contents(["microtask"], step).length;

    if (now.action === "end" ? end.code === 0 && !end.truncated : drained) {
      this.#say("free", "The page can draw", "the thread is free");
    } else if (microtasks >= FROZEN.microtasks) {
      this.#say("frozen", "Frozen", `${figure(microtasks)} microtasks and no frame`);
    } else if (ms >= FROZEN.ms) {
      this.#say("frozen", "Frozen", `${figure(ms)} ms and no frame`);
    } else {
      this.#say("busy", "The page waits", "JavaScript has the thread");
    }
  }

  /** @param {string} state @param {string} status @param {string} detail */
  #say(state, status, detail) {
    this.element.dataset.state = state;
    this.#status.textContent = status;
    this.#detail.textContent = detail;
  }
}
