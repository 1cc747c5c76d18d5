// The picture of the runtime: which boxes a host has, and how they are redrawn for a step.

import { CallStack, Holder } from "./boxes.js";
import { h } from "./dom.js";
import { mayMove, travel } from "./motion.js";
import { Ring } from "./ring.js";
import { Screen } from "./screen.js";

/** @import { Replay } from "./replay.js" */

/** @param {boolean} browser @param {boolean} pending */
function holdersOf(browser, pending) {
  const host = browser ? "Web APIs" : "Host APIs";
  const waiting = [new Holder(["timer", "io"], "host", host, "timers and I/O")];
  if (pending) waiting.push(new Holder(["promise"], "pending", "Waiting on a promise", ""));
  const microtasks = new Holder(
    ["microtask"],
    "queue tone-micro",
    "Microtask queue",
    "then, await",
  );
  if (browser) {
    return [
      ...waiting,
      microtasks,
      new Holder(["task"], "queue tone-task", "Task queue", "timers, events"),
      new Holder(["frame"], "queue tone-check", "Next frame", "animation callbacks"),
    ];
  }
  return [
    ...waiting,
    new Holder(["nextTick"], "queue tone-tick", "nextTick queue", "process.nextTick"),
    microtasks,
    new Holder(["task"], "queue tone-task", "Task queue", "due timers, done I/O"),
    new Holder(["immediate"], "queue tone-check", "Check queue", "setImmediate"),
  ];
}

export class Machine {
  element = h("div", { class: "machine" });
  screen = new Screen();
  host = "";
  #stack = new CallStack();
  #ring = new Ring([]);
  /** @type {Holder[]} */
  #holders = [];
  /** @type {{ replay: Replay, step: number } | undefined} */
  #shown;
  #clockFrame = 0;

  constructor() {
    this.arrange("node");
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /**
   * Sets out empty boxes.
   * @param {import("./trace.js").Trace["host"]} host
   * @param {boolean} pending Whether any callback will wait on a promise, and need a box for it.
   */
  arrange(host, pending = false) {
    const browser = host === "browser";
    this.host = host;
    this.#shown = undefined;
    this.#stack = new CallStack();
    this.#holders = holdersOf(browser, pending);
    this.#ring = new Ring(browser ? ["tasks", "render"] : ["timers", "poll", "check"]);
    const parts = [this.#stack, this.#ring, ...this.#holders, ...(browser ? [this.screen] : [])];
    this.element.replaceChildren(...parts.map((part) => part.element));
    this.#fit();
  }

  /**
   * @param {Replay} replay
   * @param {number} step
   * @param {number} duration How long work takes to travel, in milliseconds; 0 for a jump.
   * @param {() => DOMRect | undefined} birthplace
   */
  draw(replay, step, duration = 0, birthplace = () => undefined) {
    const forwards = step > (this.#shown?.step ?? step);
    this.#shown = { replay, step };
    const redraw = () => {
      for (const box of [this.#stack, ...this.#holders]) box.draw(replay, step);
    };
    travel(this.element, redraw, duration, forwards ? birthplace : () => undefined);
    const now = replay.trace.steps[step];
    this.#ring.draw(now);
    if (replay.trace.host === "browser") this.screen.draw(replay, step);
    this.#passTime(now.ms, now.lasts ?? 0, forwards && mayMove() ? duration * 2 : 0);
  }

  #fit() {
    if (!this.element.clientWidth) return;
    for (const box of [this.#stack, ...this.#holders]) box.measure();
    if (this.#shown) this.draw(this.#shown.replay, this.#shown.step);
  }

  /**
   * Runs the clock and the countdowns through a sleep.
   * @param {number} from
   * @param {number} lasts
   * @param {number} duration
   */
  #passTime(from, lasts, duration) {
    cancelAnimationFrame(this.#clockFrame);
    const began = performance.now();
    const tick = () => {
      const done = lasts && duration ? Math.min(1, (performance.now() - began) / duration) : 1;
      const ms = from + (done < 1 && lasts > 10 ? Math.floor(lasts * done) : lasts * done);
      for (const part of [this.#ring, ...this.#holders]) part.tell(ms);
      if (done < 1) this.#clockFrame = requestAnimationFrame(tick);
    };
    tick();
  }
}
