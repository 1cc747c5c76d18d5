// Where everything is at any step. A trace holds only the changes, so this turns them into stays:
// "this work was in this place from that step until that one". Going to a step is then one pass
// over plain numbers, and going back costs no more than going forward.

/** @import { Place, Trace } from "./trace.js" */
/** @typedef {{ work: number, from: number, until: number }} Stay */

/** The colour that follows each kind of work from box to box. @type {Record<string, string>} */
const TONES = {
  script: "script",
  hook: "script",
  tick: "tick",
  timeout: "task",
  interval: "task",
  io: "task",
  message: "task",
  event: "task",
  immediate: "check",
  frame: "check",
};

export class Replay {
  /** In order of arrival. @type {Map<Place, Stay[]>} */
  #stays = new Map();
  /** How many frames each stack holds. @type {number[]} */
  #depths = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.last = trace.steps.length - 1;
    /** @type {Stay[]} */
    const latest = [];
    trace.steps.forEach(({ moves = [] }, step) => {
      for (const { work, to } of moves) {
        if (latest[work]?.until > step) latest[work].until = step;
        if (!to) continue;
        latest[work] = { work, from: step, until: trace.steps.length };
        if (!this.#stays.get(to)?.push(latest[work])) this.#stays.set(to, [latest[work]]);
      }
    });
    for (const { parent } of trace.frames) {
      this.#depths.push(parent === undefined ? 1 : this.#depths[parent] + 1);
    }
  }

  /** Whether any work is ever in `place`. @param {Place} place */
  uses(place) {
    return this.#stays.has(place);
  }

  /**
   * How many works are in `places` just after `step`, and the first `most` of them.
   * @param {Place[]} places
   * @param {number} step
   * @param {number} most
   */
  contents(places, step, most) {
    const first = [];
    let count = 0;
    for (const place of places) {
      for (const { work, from, until } of this.#stays.get(place) ?? []) {
        if (from > step) break;
        if (until > step && count++ < most) first.push({ work, place });
      }
    }
    return { count, first };
  }

  /**
   * How deep the call stack is, and its top `most` frames, topmost first.
   * @param {number} step
   * @param {number} most
   */
  stack(step, most) {
    const { stack } = this.trace.steps[step];
    const top = [];
    for (let frame = stack; frame !== undefined && top.length < most;) {
      top.push(frame);
      frame = this.trace.frames[frame].parent;
    }
    return { depth: stack === undefined ? 0 : this.#depths[stack], top };
  }

  /** How many entries the console has just after `step`. @param {number} step */
  printed(step) {
    return this.trace.console.findLastIndex((line) => line.step <= step) + 1;
  }

  /**
   * The nearest step in `direction` at which a callback starts, or else the end of the trace.
   * @param {number} step
   * @param {1 | -1} direction
   */
  nearestRun(step, direction) {
    do step += direction;
    while (step > 0 && step < this.last && this.trace.steps[step].action !== "run");
    return step;
  }

  /** @param {number | undefined} work */
  tone(work) {
    return work === undefined ? "idle" : (TONES[this.trace.works[work].kind] ?? "micro");
  }
}
