// The program's promises: the state of each, and the callbacks that wait on it.

import { Box, MOST_ITEMS, chipsOf, lineOf, withGaps } from "./box.js";
import { h } from "./dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { TracedPromise } from "./trace.js" */

const MOST_WAITERS = 3;
/** A promise that the program is done with stays this many steps, so that its result can be read. */
const LINGERS = 6;

export class Promises extends Box {
  constructor() {
    super("waiting promises", "Promises", "and what waits on each");
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { promises, trace } = replay;
    const named = replay.named(step);
    const waiters = Map.groupBy(
      replay.contents(["shownPromise"], step),
      (work) => trace.works[work].waitsOn,
    );
    const { about = [], work: running } = trace.steps[step];
    const spokenOf = about.flatMap(({ promise }) => promise ?? []);
    const subjects = [...spokenOf, ...[...named].map((work) => trace.works[work].waitsOn)];
    // The promise whose result the running callback was given explains what that callback does.
    const source = running === undefined ? undefined : trace.works[running].waitsOn;

    /** @type {number[]} */
    const alive = [];
    for (let index = 0; index < promises.length && promises[index].made <= step; index++) {
      const { internal, settled, lastUsed } = promises[index];
      const isDone = settled && Math.max(settled.step, lastUsed) + LINGERS < step;
      if (!internal && (!isDone || index === source || subjects.includes(index))) alive.push(index);
    }

    const wanted = [...subjects, source].map((index) => alive.indexOf(index ?? -1));
    const positions = nearest(wanted, alive.length);
    const cards = positions.map((position) => {
      const index = alive[position];
      const element = cardOf(replay, promises[index], step);
      const works = waiters.get(index) ?? [];
      const chips = withGaps(chipsOf(replay, works, named, MOST_WAITERS), works.length);
      if (chips.length)
        element.append(h("ol", { class: "chips", "aria-label": "Waiting" }, ...chips));
      element.classList.toggle("named", spokenOf.includes(index));
      return { element, position, kept: subjects.includes(index) };
    });
    this.fill(cards, alive.length);
  }
}

/**
 * The positions in a list of `count` that are worth drawing: the `wanted` ones, and then the
 * neighbours of the first of them, since those are the next links of its chain.
 * @param {number[]} wanted With -1 for none.
 * @param {number} count
 */
function nearest(wanted, count) {
  const positions = new Set(wanted.filter((position) => position >= 0));
  const [centre = count - 1] = positions;
  for (let distance = 0; positions.size < Math.min(MOST_ITEMS, count); distance++) {
    if (centre + distance < count) positions.add(centre + distance);
    if (centre - distance >= 0) positions.add(centre - distance);
  }
  return [...positions];
}

/** @param {Replay} replay @param {TracedPromise} promise @param {number} step */
function cardOf(replay, { label, at, settled, follows }, step) {
  let [state, detail] = ["pending", ""];
  if (settled && settled.step <= step) {
    [state, detail] = [settled.rejected ? "rejected" : "fulfilled", settled.value];
  } else if (follows && follows.step <= step) {
    const leader = follows.leader === undefined ? undefined : replay.promises[follows.leader];
    detail = `follows ${leader?.label ?? "a thenable"}`;
  }
  return h(
    "li",
    { class: `promise ${state}` },
    h("span", { class: "name" }, h("b", {}, label), " ", lineOf(replay, at)),
    " ",
    h("span", { class: "state" }, state),
    " ",
    detail && h(state === "pending" ? "small" : "code", {}, detail),
  );
}
