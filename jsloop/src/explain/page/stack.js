// The call stack.

import { Box, MOST_ITEMS, chipOf } from "./box.js";

/** @import { Replay } from "./replay.js" */

export class CallStack extends Box {
  constructor() {
    super("stack", "Call stack", "");
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { work } = replay.trace.steps[step];
    const { depth, top } = replay.stack(step, MOST_ITEMS);
    const chips = top.map((index, position) => {
      const { name, at, parent } = replay.trace.frames[index];
      // The bottom frame is the work itself, so it travels here from its queue.
      const key = parent === undefined ? `work ${work}` : `frame ${index}`;
      const element = chipOf(replay, key, replay.tone(work), name, at);
      element.classList.add("frame");
      return { element, position, kept: position === 0 };
    });
    this.fill(chips, depth);
    this.element.dataset.tone = depth ? replay.tone(work) : "idle";
  }
}
