// Where everything is at any step. A trace holds only the changes, so this turns them into stays:
// "this work was in this place from that step until that one". Going to a step is then one pass
// over plain numbers, and going back costs no more than going forward.

/** @import { Place, Priority, Trace } from "./trace.js" */
/**
 * A place, divided as finely as it is drawn.
 * @typedef {Place | "shownPromise" | "input" | "idle" | Priority | `${Priority} continuation`} Spot
 */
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
  input: "task",
  posted: "task",
  continuation: "task",
  idle: "task",
  report: "task",
  immediate: "check",
  frame: "check",
};

const MOST_NAMED = 3;

export class Replay {
  /** In order of arrival. @type {Map<Spot, Stay[]>} */
  #stays = new Map();
  /** How many frames each stack holds. @type {number[]} */
  #depths = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.promises = trace.promises ?? [];
    this.last = trace.steps.length - 1;
    /** @type {Stay[]} */
    const latest = [];
    trace.steps.forEach(({ moves = [] }, step) => {
      for (const { work, to } of moves) {
        if (latest[work]?.until > step) latest[work].until = step;
        if (!to) continue;
        latest[work] = { work, from: step, until: trace.steps.length };
        const spot = this.#spot(work, to);
        if (!this.#stays.get(spot)?.push(latest[work])) this.#stays.set(spot, [latest[work]]);
      }
    });
    for (const { parent } of trace.frames) {
      this.#depths.push(parent === undefined ? 1 : this.#depths[parent] + 1);
    }
  }

  /** @param {number} work @param {Place} place @returns {Spot} */
  #spot(work, place) {
    const { kind, waitsOn, priority = "userVisible" } = this.trace.works[work];
    if (place === "promise" && waitsOn !== undefined && !this.promises[waitsOn].internal) {
      return "shownPromise";
    }
    if (place !== "task") return place;
    if (kind === "input" || kind === "idle") return kind;
    return kind === "continuation" ? `${priority} continuation` : priority;
  }

  /** Whether any work is ever in one of `spots`. @param {Spot[]} spots */
  uses(spots) {
    return spots.some((spot) => this.#stays.has(spot));
  }

  /**
   * The works that are in `spots` just after `step`, front first.
   * @param {Spot[]} spots
   * @param {number} step
   */
  contents(spots, step) {
    const works = [];
    for (const spot of spots) {
      for (const { work, from, until } of this.#stays.get(spot) ?? []) {
        if (from > step) break;
        if (until > step) works.push(work);
      }
    }
    return works;
  }

  /** Whether `step` takes work from one of `spots` to run it. @param {Spot[]} spots @param {number} step */
  takesFrom(spots, step) {
    return (this.trace.steps[step].moves ?? []).some(
      ({ work, from, to }) => to === "running" && from && spots.includes(this.#spot(work, from)),
    );
  }

  /** The works that the words of `step` are about, which must be in sight. @param {number} step */
  named(step) {
    const { about = [], race, moves = [] } = this.trace.steps[step];
    // One step can move thousands, and then its sentence counts them.
    const moved = moves.slice(0, MOST_NAMED).map(({ work }) => work);
    const works = [...about.map(({ work }) => work), race?.rival, ...moved];
    return new Set(works.filter((work) => work !== undefined));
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
