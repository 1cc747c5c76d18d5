// Why: two console lines, what decides their order, and the causes of each from where they part.

import { button, h, prose } from "/stepper/dom.js";
import { raceNote } from "/stepper/narration.js";
import { askWhy } from "./api.js";
import { messageOf } from "./notice.js";
import { Panel, TOO_FEW_LINES, actions, lineName, note } from "./panel.js";

/** @import { Output } from "/stepper/output.js" */
/** @import { Trace } from "/stepper/trace.js" */
/** @import { Chain, Link, Why } from "./api.js" */
/** @import { Shown } from "./session.js" */

const WHY_TITLE = "Why that order?";
const VERDICTS = { needs: "One needs the other", rule: "A rule decides", timing: "Timing decides" };

export class WhyPanel extends Panel {
  /** @type {Shown | undefined} */
  #shown;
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

  /** @param {string} why */
  clear(why) {
    this.#shown = undefined;
    this.#picked = [];
    this.show(WHY_TITLE, note(why));
  }

  /** @param {Shown} shown */
  load(shown) {
    this.#shown = shown;
    this.#prompt(shown.trace);
  }

  markPicked() {
    this.#output.select(this.#picked);
  }

  /** @param {number} entry Index into the console. */
  async pick(entry) {
    const shown = this.#shown;
    if (!shown) return;
    const earlier = this.#picked.length === 1 ? this.#picked : [];
    const picked = earlier[0] === entry ? [] : [...earlier, entry];
    this.#picked = picked;
    this.markPicked();
    if (picked.length < 2) return this.#prompt(shown.trace);
    this.show(WHY_TITLE, note("Working it out…"));
    await shown.explored;
    const answer = await askWhy(shown.trace, picked[0], picked[1]).catch(messageOf);
    if (picked !== this.#picked) return;
    if (typeof answer === "string") this.show("No answer", note(answer));
    else this.#answer(answer, shown.trace);
  }

  /** @param {Trace} trace */
  #prompt(trace) {
    let text = "Pick two lines in the console to see why one came before the other.";
    if (trace.console.length < 2) text = TOO_FEW_LINES;
    else if (this.#picked.length) text = "Now pick a second line in the console.";
    this.show(WHY_TITLE, note(text));
  }

  /** @param {Why} why @param {Trace} trace */
  #answer({ verdict, title, rule, race, common, first, second, step }, trace) {
    /** @param {Link} link */
    const cause = (link) =>
      button(
        { class: "cause", title: "Go to this step" },
        () => this.#jump(link.step),
        h("span", {}, ...prose(link.text)),
        h("small", {}, `step ${link.step + 1}`),
      );
    /** @param {Chain} chain @param {string} order */
    const branch = ({ line, links }, order) =>
      h(
        "div",
        { class: "branch" },
        h("h3", {}, h("small", {}, order), " ", h("code", {}, lineName(trace.console[line]))),
        h("ol", { class: "chain" }, ...links.map((link) => h("li", {}, cause(link)))),
      );
    this.show(
      VERDICTS[verdict],
      h(
        "p",
        { class: `rule ${verdict}` },
        verdict === "rule" && h("b", {}, ...prose(`${title}. `)),
        ...prose(rule),
      ),
      race && raceNote(race),
      h(
        "div",
        { class: common ? "fork joined" : "fork" },
        common && h("div", { class: "common" }, cause(common)),
        h("div", { class: "columns" }, branch(first, "first"), branch(second, "later")),
      ),
      actions(button({}, () => this.#jump(step), "Show me the step that decides")),
    );
  }
}
