// Guess first: the reader orders the lines that the run printed, and is shown the first mistake.

import { button, h, prose } from "/stepper/dom.js";
import { raceNote } from "/stepper/narration.js";
import * as api from "./api.js";
import { Panel, note } from "./panel.js";

/** @import { Trace } from "/stepper/trace.js" */

/** More lines than this are a chore, so a longer run is guessed from its beginning. */
const MOST_LINES = 16;

export class GuessPanel extends Panel {
  /** @type {{ id: string, trace: Trace } | undefined} */
  #run;
  /** The lines in their true order. @type {string[]} */
  #lines = [];
  /** Indices into `#lines`, as they are offered. @type {number[]} */
  #offered = [];
  /** @type {number[]} */
  #guess = [];
  #jump;

  /** @param {(step: number) => void} jump */
  constructor(jump) {
    super();
    this.#jump = jump;
  }

  /** @param {{ id: string, trace: Trace } | undefined} run */
  load(run) {
    this.#run = run;
    this.#lines = run?.trace.console.slice(0, MOST_LINES).map(({ text }) => text) ?? [];
    // Not alphabetical, since programs often number their lines in the order that they print.
    const lots = this.#lines.map(() => Math.random());
    this.#offered = this.#lines.map((_, index) => index).sort((a, b) => lots[a] - lots[b]);
    this.#ask([]);
  }

  /** @param {number[]} guess */
  #ask(guess) {
    this.#guess = guess;
    const title = "What does it print?";
    if (!this.#run)
      return this.show(title, note("Run the program first. Its output stays hidden."));
    if (this.#lines.length < 2) {
      return this.show(
        title,
        note("The program has to print two lines before they have an order."),
      );
    }
    const left = this.#offered.filter((line) => !guess.includes(line));
    /** @type {(line: number, next: number[]) => Node} */
    const card = (line, next) =>
      h(
        "li",
        {},
        button({ class: "card" }, () => this.#ask(next), this.#lines[line] || "(empty)"),
      );
    const offered = left.map((line) => card(line, [...guess, line]));
    const placed = guess.map((line, place) => card(line, guess.toSpliced(place, 1)));
    const slots = left.map(() => h("li", { class: "slot", "aria-hidden": "true" }));
    const which =
      this.#run.trace.console.length > MOST_LINES ? `first ${MOST_LINES} lines` : "lines";
    this.show(
      title,
      note(`Pick the ${which} in the order in which they print. Pick one again to take it back.`),
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          {},
          h("h3", {}, "The lines, shuffled"),
          h("ul", { class: "cards offered" }, ...offered),
        ),
        h("div", {}, h("h3", {}, "Your order"), h("ol", { class: "cards" }, ...placed, ...slots)),
      ),
      actions(
        button({ class: "primary", disabled: left.length > 0 }, () => this.#check(), "Check"),
      ),
    );
  }

  async #check() {
    if (!this.#run) return;
    const { id, trace } = this.#run;
    const [lines, guess] = [this.#lines, this.#guess];
    const wrong = guess.findIndex((line, place) => lines[line] !== lines[place]);
    const again = button({}, () => this.#ask([]), "Try again");
    const marked = guess.map((line, place) => {
      const mark = wrong < 0 || place < wrong ? "right" : place === wrong ? "wrong" : "unread";
      return h("li", { class: mark }, h("span", { class: "card" }, lines[line]));
    });
    const list = h("ol", { class: "cards" }, ...marked);
    if (wrong < 0) {
      const watch = button({ class: "primary" }, () => this.#jump(0), "Step through it");
      return this.show("Right: that is the order.", actions(watch, again), list);
    }

    // Of several lines with the same text, the reader meant the next one to be printed.
    const early = lines.indexOf(lines[guess[wrong]], wrong);
    const why = await api.why(id, wrong, early).catch(api.messageOf);
    if (guess !== this.#guess) return;
    const see = () => this.#jump(decidingStep(trace, wrong));
    const race = typeof why === "string" ? null : why.race;
    this.show(
      race ? `Line ${wrong + 1} is a race.` : `The first mistake is line ${wrong + 1}.`,
      h(
        "p",
        {},
        "In this run ",
        h("code", {}, lines[wrong]),
        " prints before ",
        h("code", {}, lines[early]),
        ".",
      ),
      typeof why === "string" ? note(why) : h("p", { class: "rule" }, ...prose(why.rule)),
      race && raceNote(race),
      actions(button({ class: "primary" }, see, "Show me the step"), again),
      list,
    );
  }
}

/** @param {...Node} buttons */
function actions(...buttons) {
  return h("div", { class: "actions" }, ...buttons);
}

/**
 * The step that says why a line was printed then: where the loop chose its callback, or the print
 * itself if that callback had already printed something.
 * @param {Trace} trace
 * @param {number} line
 */
function decidingStep({ console, steps, works }, line) {
  const { step } = console[line];
  const { work } = steps[step];
  const ran = work === undefined ? undefined : works[work].ran;
  return ran && ran > (console[line - 1]?.step ?? -1) ? ran : step;
}
