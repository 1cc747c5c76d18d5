// What someone looking at the browser's tab would see: a wheel that turns only while the thread is
// free. It is a gauge of the trace, which shows how long the running task has kept the thread.

import { figure, h } from "./dom.js";

/** @import { Replay } from "./replay.js" */

/** When a busy thread is called frozen: the web's "long task", or a drain that looks endless. */
const FROZEN = { ms: 50, microtasks: 10 };

export class Screen {
  #status = h("b");
  #detail = h("small");
  /** Room for the page's own controls. */
  tools = h("div", { class: "tools" });
  element = h(
    "section",
    { class: "box screen", "aria-label": "The page" },
    h("header", {}, h("h2", {}, "The page"), h("p", { class: "hint" }, "what its user sees")),
    h(
      "div",
      { class: "tab" },
      h("span", { class: "wheel" }),
      h("p", {}, this.#status, " ", this.#detail),
      this.tools,
    ),
  );

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { steps, end } = replay.trace;
    const now = steps[step];
    let microtasks = 0;
    let start = step;
    for (; start > 0 && steps[start].action !== "idle"; start--) {
      if (steps[start].action !== "run") continue;
      if (replay.tone(steps[start].work) !== "micro") break;
      microtasks++;
    }
    const ms = now.ms + (now.lasts ?? 0) - steps[start].ms;
    const drained = now.stack === undefined && !replay.contents(["microtask"], step, 0).count;

    if (now.action === "end" ? end.code === 0 && !end.truncated : drained) {
      this.#say("free", "Drawing frames", "the thread is free");
    } else if (microtasks >= FROZEN.microtasks) {
      this.#say("frozen", "Frozen", `${figure(microtasks)} microtasks and no frame`);
    } else if (ms >= FROZEN.ms) {
      this.#say("frozen", "Frozen", `${figure(ms)} ms and no frame`);
    } else {
      this.#say("busy", "Waiting", "JavaScript has the thread");
    }
  }

  /** @param {string} state @param {string} status @param {string} detail */
  #say(state, status, detail) {
    this.element.dataset.state = state;
    this.#status.textContent = status;
    this.#detail.textContent = detail;
  }
}
