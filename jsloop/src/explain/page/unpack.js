// Turns what `packed.rs` wrote back into a trace.

/** @import { Trace } from "./trace.js" */
/** @typedef {[distinct: any[], entries: number[]]} Table */

/** Gives a function that adds up distances, and passes over a missing one. */
function adder() {
  let total = 0;
  return (/** @type {number | null} */ distance) =>
    distance === null ? undefined : (total += distance);
}

/** @param {Table} table */
const rowsOf = ([distinct, entries]) => entries.map((entry) => distinct[entry]);

/** @param {number | null | undefined} microseconds */
const inMs = (microseconds) => (typeof microseconds === "number" ? microseconds / 1000 : undefined);

/** @param {string} json @returns {Trace} */
export function unpack(json) {
  const { works, frames, steps, times, says, ...rest } = JSON.parse(json);
  const [queued, ran, due, turn, work, stack, printed, moved, time] = Array.from(
    { length: 9 },
    adder,
  );
  return {
    ...rest,
    works: rowsOf(works).map(([kind, label, at, toQueued, toRan, toDue]) => ({
      kind,
      label,
      at: at ?? undefined,
      queued: queued(toQueued),
      ran: ran(toRan),
      due: inMs(due(toDue)),
    })),
    frames: rowsOf(frames).map(([name, at, toParent], index) => ({
      name,
      at: at ?? undefined,
      parent: toParent === null ? undefined : index - toParent,
    })),
    steps: rowsOf(steps).map((row, index) => ({
      action: row.action,
      phase: row.phase,
      at: row.at ?? undefined,
      ms: inMs(time(times[index])),
      turn: turn(row.turn),
      work: work(row.work),
      stack: stack(row.stack),
      printed: printed(row.printed),
      moves: row.moves.map((/** @type {any[]} */ [toWork, from, to]) => ({
        work: moved(toWork),
        from: from ?? undefined,
        to: to ?? undefined,
      })),
      lasts: inMs(row.lasts),
      says: says[index],
      race: row.race ? { rival: row.race[0], says: row.race[1] } : undefined,
    })),
  };
}
