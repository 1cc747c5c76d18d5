// The picture of the runtime: which boxes a run needs, and how they are redrawn for a step.

import { button, h } from "./dom.js";
import { fit } from "./fit.js";
import { Holder, HostHolder } from "./holder.js";
import { mayMove, travel } from "./motion.js";
import { Pool } from "./pool.js";
import { Promises } from "./promises.js";
import { Ring } from "./ring.js";
import { Screen } from "./screen.js";
import { CallStack } from "./stack.js";
import { Variables, anyVariableChanges } from "./variables.js";

/** @import { Box } from "./box.js" */
/** @import { Replay, Spot } from "./replay.js" */

/** The queues in the order that the loop looks at them. @param {boolean} browser */
function queuesOf(browser) {
  /** @type {(spots: Spot[], tone: string, title: string, hint: string) => Holder} */
  const queue = (spots, tone, title, hint) => new Holder(spots, `queue tone-${tone}`, title, hint);
  /** @type {(priority: import("./trace.js").Priority, title: string, hint: string) => Holder} */
  const tasks = (priority, title, hint) =>
    queue([`${priority} continuation`, priority], "task", title, hint);
  return [
    queue(["nextTick"], "tick", "nextTick queue", "process.nextTick"),
    queue(["microtask"], "micro", "Microtask queue", "then, await"),
    queue(["input"], "task", "Input queue", "the user's clicks"),
    tasks("userBlocking", "Urgent tasks", "user-blocking"),
    tasks("userVisible", "Task queue", browser ? "timers, events" : "due timers, done I/O"),
    tasks("background", "Background tasks", "background"),
    queue(["idle"], "task", "Idle callbacks", "requestIdleCallback"),
    queue(["immediate"], "check", "Check queue", "setImmediate"),
    queue(["frame"], "check", "Next frame", "animation callbacks"),
  ];
}

export class Machine {
  #left = h("div", { class: "column" });
  #right = h("div", { class: "column" });
  element = h("div", { class: "machine" });
  screen = new Screen();
  host = "";
  #variables = new Variables();
  #variablesButton = button({ class: "toggle" }, () => this.#toggleVariables(), "Variables");
  #ring = new Ring([]);
  #hostApis = new HostHolder([], "", "", "");
  /** @type {(Box & { draw(replay: Replay, step: number): unknown })[]} */
  #boxes = [];
  /** @type {{ replay: Replay, step: number, size: string } | undefined} */
  #shown;
  #clockFrame = 0;

  constructor() {
    this.arrange("node");
    new ResizeObserver(() => {
      if (this.#shown && this.#shown.size !== this.#size) this.#drawAgain();
    }).observe(this.element);
  }

  /**
   * Sets out an empty box for each place that the run uses, or with no run for the usual ones.
   * @param {import("./trace.js").Trace["host"]} host
   * @param {Replay} [replay]
   */
  arrange(host, replay) {
    const browser = host === "browser";
    this.host = host;
    this.#shown = undefined;
    /** @param {Spot[]} spots */
    const uses = (spots) =>
      replay?.uses(spots) ?? spots.some((it) => ["timer", "microtask", "userVisible"].includes(it));

    const title = browser ? "Web APIs" : "Host APIs";
    this.#hostApis = new HostHolder(["timer", "io"], "waiting host", title, "timers and I/O");
    const used = (/** @type {Holder[]} */ holders) => holders.filter(({ spots }) => uses(spots));
    const promises = [
      ...(replay?.promises.some(({ internal }) => !internal) ? [new Promises()] : []),
      ...used([
        new Holder(["promise"], "waiting pending", "Waiting on a promise", ""),
        new Holder(["waker"], "waiting wakers", "Waiting on a waker", "until wake() is called"),
      ]),
    ];
    const hostApis = used([this.#hostApis]);
    const pool = replay?.uses(["pool", "lane"]) ? [new Pool(replay.trace.works)] : [];
    const queues = used(queuesOf(browser));

    const stack = new CallStack();
    if (replay?.trace.frames.some(({ variables }) => variables?.length)) {
      stack.head.append(this.#variablesButton);
    }
    this.#variables.fill([], 0);
    this.#showVariables(replay !== undefined && anyVariableChanges(replay.trace));
    const closes = replay?.trace.steps.some(({ phase }) => phase === "close") ? ["close"] : [];
    this.#ring = new Ring(browser ? ["tasks", "render"] : ["timers", "poll", "check", ...closes]);
    this.screen.arrange(replay);

    // A run that uses everything would crowd one column, so the other takes the host's box.
    const isBusy =
      promises.length * 2 + pool.length * 2 + queues.length > 4 && !this.screen.isDrawn;
    const left = [stack, this.#variables, ...(isBusy ? hostApis : [])];
    const right = [...promises, ...(isBusy ? [] : hostApis), ...pool, ...queues];
    this.#boxes = [...left, ...right];
    const gauges = [...(browser ? [this.screen] : []), this.#ring];
    this.#left.replaceChildren(...[...left, ...gauges].map(({ element }) => element));
    this.#right.replaceChildren(...right.map(({ element }) => element));
    this.element.classList.toggle("stack-only", right.length === 0);
    this.element.classList.toggle("busy", this.screen.isDrawn || (isBusy && hostApis.length > 0));
    this.element.replaceChildren(this.#ring.strip, this.#left, this.#right);
  }

  /**
   * @param {Replay} replay
   * @param {number} step
   * @param {number} duration How long work takes to travel, in milliseconds; 0 for a jump.
   * @param {() => DOMRect | undefined} birthplace
   */
  draw(replay, step, duration = 0, birthplace = () => undefined) {
    const forwards = step > (this.#shown?.step ?? step);
    const now = replay.trace.steps[step];
    this.#ring.draw(now);
    if (replay.trace.host === "browser") this.screen.draw(replay, step);
    const redraw = () => {
      for (const box of this.#boxes) box.draw(replay, step);
      for (const column of [this.#left, this.#right]) fit(column, this.#boxes);
    };
    travel(this.element, redraw, duration, forwards ? birthplace : () => undefined);
    this.#shown = { replay, step, size: this.#size };
    this.#passTime(now.ms, now.lasts ?? 0, forwards && mayMove() ? duration * 2 : 0);
  }

  get #size() {
    return `${this.element.clientWidth} by ${this.element.clientHeight}`;
  }

  #drawAgain() {
    if (this.#shown) this.draw(this.#shown.replay, this.#shown.step);
  }

  /** @param {boolean} shown */
  #showVariables(shown) {
    this.#variables.element.hidden = !shown;
    this.#variablesButton.ariaPressed = String(shown);
  }

  #toggleVariables() {
    this.#showVariables(Boolean(this.#variables.element.hidden));
    this.#drawAgain();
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
      for (const part of [this.#ring, this.#hostApis]) part.tell(ms);
      if (done < 1) this.#clockFrame = requestAnimationFrame(tick);
    };
    tick();
  }
}
