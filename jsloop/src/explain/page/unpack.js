// Turns what `packed.rs` wrote back into a trace. Each function here undoes its namesake there.

/** @import { Frame, Step, Trace, TracedPromise, Work } from "./trace.js" */
/** @typedef {[distinct: any[], entries: number[]]} Table */

/** @param {string} json @returns {Trace} */
export function unpack(json) {
  const [plain, [paints, folds], [works, frames, promises], [steps, times, says]] =
    JSON.parse(json);
  const [host, sources, sentences, console, end] = plain;
  return {
    ...{ host, sources, sentences, console, end, paints, folds },
    works: unpackWorks(works),
    frames: unpackFrames(frames),
    promises: unpackPromises(promises),
    steps: unpackSteps(steps, times, says),
  };
}

/** @param {Table} table @returns {Work[]} */
function unpackWorks(table) {
  const [queued, due, waitsOn] = counters(3);
  return rowsOf(table).map(([kind, label, at, indices, hidden, priority, lane]) => ({
    kind,
    label,
    at: atOf(at),
    queued: queued(indices[0]),
    due: inMs(due(indices[1])),
    waitsOn: waitsOn(indices[2]),
    hidden,
    priority: priority ?? undefined,
    lane: lane ?? undefined,
  }));
}

/** @param {Table} table @returns {Frame[]} */
function unpackFrames(table) {
  const [step] = counters(1);
  /** @param {any[]} value */
  const valueOf = ([toStep, text, changed]) => ({
    step: step(toStep),
    text: text ?? undefined,
    changed,
  });
  /** @param {any[]} variable */
  const variableOf = ([name, values]) => ({ name, values: values.map(valueOf) });
  return rowsOf(table).map(([name, at, toParent, variables], index) => ({
    name,
    at: atOf(at),
    parent: toParent === null ? undefined : index - toParent,
    variables: variables.map(variableOf),
  }));
}

/** @param {Table} table @returns {TracedPromise[]} */
function unpackPromises(table) {
  const [made, lastUsed, settledAt, followsAt, leader] = counters(5);
  return rowsOf(table).map(([label, at, internal, steps, settled, follows]) => ({
    label,
    at: atOf(at),
    internal,
    made: made(steps[0]),
    lastUsed: lastUsed(steps[1]),
    settled: settled
      ? { step: settledAt(settled[0]), rejected: settled[1], value: settled[2] }
      : undefined,
    follows: follows ? { step: followsAt(follows[0]), leader: leader(follows[1]) } : undefined,
  }));
}

/** @param {Table} table @param {number[]} times @param {number[]} says @returns {Step[]} */
function unpackSteps(table, times, says) {
  const [time, turn, work, stack, moved, named, promise] = counters(7);
  /** @param {any[]} move */
  const moveOf = ([toWork, from, to]) => ({
    work: moved(toWork),
    from: from ?? undefined,
    to: to ?? undefined,
  });
  /** @param {any[]} about */
  const aboutOf = ([kind, distance]) =>
    kind === "work" ? { work: named(distance) } : { promise: promise(distance) };
  return rowsOf(table).map(([action, phase, at, indices, moves, about, lasts, race], index) => ({
    action,
    phase,
    at: atOf(at),
    ms: time(times[index]) / 1000,
    turn: turn(indices[0]),
    work: work(indices[1]),
    stack: stack(indices[2]),
    moves: moves.map(moveOf),
    about: about.map(aboutOf),
    lasts: inMs(lasts),
    says: says[index],
    race: race ? { rival: race[0], says: race[1] } : undefined,
  }));
}

/**
 * Functions that each add up the distances of one column, and give `undefined` for a missing one.
 * @param {number} count
 * @returns {((distance: number | null) => any)[]}
 */
function counters(count) {
  return Array.from({ length: count }, () => {
    let total = 0;
    return (distance) => (distance === null ? undefined : (total += distance));
  });
}

/** @param {Table} table */
const rowsOf = ([distinct, entries]) => entries.map((entry) => distinct[entry]);

/** @param {[source: number, line: number] | null} at */
const atOf = (at) => (at ? { source: at[0], line: at[1] } : undefined);

/** @param {number | null | undefined} microseconds */
const inMs = (microseconds) => (typeof microseconds === "number" ? microseconds / 1000 : undefined);
