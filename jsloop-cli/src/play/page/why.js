// Why: two console lines, the causes of each, and the rule that put one first.

import { button, h, prose } from "/stepper/dom.js";
import { raceNote } from "/stepper/narration.js";
import * as api from "./api.js";
import { Panel, note } from "./panel.js";

/** @import { Output } from "/stepper/output.js" */
/** @import { Trace } from "/stepper/trace.js" */

export class WhyPanel extends Panel {
  /** @type {{ id: string, trace: Trace } | undefined} */
  #run;
  /** @type {number[]} */
  #picked = [];
  #output;
  #jump;

  /** @param {Output} output @param {(step: number) => void} jump */
  constructor(output, jump) {
    super();
    this.#output = output;
    this.#jump = jump;
  }

  get isEmpty() {
    return this.#picked.length === 0;
  }

  /** @param {{ id: string, trace: Trace } | undefined} run */
  load(run) {
    this.#run = run;
    this.#picked = [];
    this.#prompt();
  }

  /** @param {number} entry Index into the console. */
  async pick(entry) {
    const earlier = this.#picked.length === 1 ? this.#picked : [];
    const picked = earlier[0] === entry ? [] : [...earlier, entry];
    this.#picked = picked;
    this.#output.select(picked);
    if (!this.#run || picked.length < 2) return this.#prompt();
    const { id, trace } = this.#run;
    const answer = await api.why(id, picked[0], picked[1]).catch(api.messageOf);
    if (picked !== this.#picked) return;
    if (typeof answer === "string") this.show("No answer", note(answer));
    else this.#answer(answer, trace);
  }

  #prompt() {
    const lines = this.#run?.trace.console.length;
    let text = "Pick two lines in the console to see why one came before the other.";
    if (lines === undefined) text = "Run the program first.";
    else if (lines < 2) text = "The program has to print two lines before they have an order.";
    else if (this.#picked.length) text = "Now pick a second line in the console.";
    this.show("Why that order?", note(text));
  }

  /** @param {api.Why} why @param {Trace} trace */
  #answer({ first, second, common, rule, race }, trace) {
    /** @param {api.Link} link */
    const cause = ({ step, text }) =>
      button(
        { class: "cause", title: "Go to this step" },
        () => this.#jump(step),
        h("span", {}, ...prose(text)),
        h("small", {}, `step ${step + 1}`),
      );
    /** @param {api.Chain} chain @param {string} order */
    const column = ({ line, links }, order) =>
      h(
        "div",
        {},
        h("h3", {}, h("small", {}, order), " ", h("code", {}, trace.console[line].text)),
        h("ol", { class: "chain" }, ...links.map((link) => h("li", {}, cause(link)))),
      );
    this.show(
      "Why that order?",
      h("p", { class: "rule" }, ...prose(rule)),
      race && raceNote(race),
      common && h("div", { class: "common" }, cause(common)),
      h("div", { class: "columns" }, column(first, "first"), column(second, "later")),
    );
  }
}
