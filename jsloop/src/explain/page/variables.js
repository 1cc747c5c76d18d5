// The variables that the top frame can see, with what has just changed marked.

import { Box, MOST_ITEMS } from "./box.js";
import { h } from "./dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { Trace } from "./trace.js" */

export class Variables extends Box {
  constructor() {
    super("variables", "Variables", "");
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const { steps, frames } = replay.trace;
    const { stack } = steps[step];
    const { variables = [] } = stack === undefined ? {} : frames[stack];
    const visible = variables.flatMap(({ name, values }) => {
      const value = values.findLast((it) => it.step <= step);
      const changed = Boolean(value?.changed) && value?.step === step;
      return value?.text === undefined ? [] : [{ name, text: value.text, changed }];
    });
    const rows = [...visible.entries()]
      .sort(([, a], [, b]) => Number(b.changed) - Number(a.changed))
      .slice(0, MOST_ITEMS)
      .map(([position, { name, text, changed }], rank) => {
        const value = h(changed ? "mark" : "span", {}, text);
        const element = h("li", { class: "variable" }, h("b", {}, name), " = ", value);
        return { element, position, kept: changed && rank < 2 };
      });
    this.fill(rows, visible.length);
  }
}

/** Whether there is anything to watch: some variable is given a new value. @param {Trace} trace */
export function anyVariableChanges({ frames }) {
  return frames.some(({ variables = [] }) =>
    variables.some(({ values }) => new Set(values.flatMap(({ text }) => text ?? [])).size > 1),
  );
}
