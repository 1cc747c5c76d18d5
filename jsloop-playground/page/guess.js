// Guess first: the reader orders the lines that the run printed, and is shown each mistake.

import { button, h, prose } from "/stepper/dom.js";
import { raceNote } from "/stepper/narration.js";
import { askGuess, askWhy } from "./api.js";
import { messageOf } from "./notice.js";
import { Panel, TOO_FEW_LINES, actions, lineName, note } from "./panel.js";

/** @import { Marks } from "./api.js" */
/** @import { Shown } from "./session.js" */

/** More lines than this are a chore, so a longer run is guessed from its beginning. */
const MOST_LINES = 16;
const GUESS_TITLE = "What does it print?";

export class GuessPanel extends Panel {
  /** Indices into the console, as they are offered. @type {number[]} */
  #offered = [];
  /** Stands for what is on show, so that a late answer is not shown over something newer. */
  #view = {};
  #jump;

  /** @param {(step: number) => void} jump */
  constructor(jump) {
    super();
    this.#jump = jump;
  }

  /** @param {string} why */
  clear(why) {
    this.#view = {};
    this.show(GUESS_TITLE, note(why));
  }

  /** @param {Shown} shown */
  load(shown) {
    // Not alphabetical, since programs often number their lines in the order that they print.
    const lots = shown.trace.console.slice(0, MOST_LINES).map(() => Math.random());
    this.#offered = [...lots.keys()].sort((a, b) => lots[a] - lots[b]);
    if (lots.length < 2) this.clear(TOO_FEW_LINES);
    else this.#ask(shown, []);
  }

  /** @param {Shown} shown @param {number[]} guess */
  #ask(shown, guess) {
    this.#view = {};
    const { trace } = shown;
    /** @type {(line: number, next: number[]) => Node} */
    const card = (line, next) => {
      const it = h("button", { type: "button", class: "card" }, lineName(trace.console[line]));
      it.addEventListener("click", () => {
        const hadFocus = it.matches(":focus-visible");
        this.#ask(shown, next);
        const following = this.element.querySelector(".offered button, .primary");
        if (hadFocus && following instanceof HTMLElement) following.focus();
      });
      return h("li", {}, it);
    };
    // A card that is taken leaves its gap, so that a second click or tap lands on no other.
    const gap = (/** @type {number} */ line) =>
      h(
        "li",
        { class: "taken", "aria-hidden": "true" },
        h("span", { class: "card" }, lineName(trace.console[line])),
      );
    const offered = this.#offered.map((line) =>
      guess.includes(line) ? gap(line) : card(line, [...guess, line]),
    );
    const placed = guess.map((line, place) => card(line, guess.toSpliced(place, 1)));
    const slots = offered
      .slice(guess.length)
      .map(() => h("li", { class: "slot", "aria-hidden": "true" }));
    const order = h("ol", { class: "cards" }, ...placed, ...slots);
    // Here the cards do close up, so the second click of a double click is dropped.
    order.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    const which = trace.console.length > MOST_LINES ? `first ${MOST_LINES} lines` : "lines";
    this.show(
      GUESS_TITLE,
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
        h("div", {}, h("h3", {}, "Your order"), order),
      ),
      actions(
        button(
          { class: "primary", disabled: slots.length > 0 },
          () => this.#check(shown, guess),
          "Check",
        ),
      ),
    );
  }

  /** @param {Shown} shown @param {number[]} guess */
  async #check(shown, guess) {
    const view = (this.#view = {});
    await shown.explored;
    const marks = await askGuess(shown.trace, guess).catch(messageOf);
    if (view !== this.#view) return;
    const again = button({}, () => this.#ask(shown, []), "Try again");
    if (typeof marks === "string") return this.show("No answer", note(marks), actions(again));
    if (!marks.right) {
      return this.#explain(
        shown,
        guess,
        marks,
        marks.places.findIndex(({ right }) => !right),
        again,
      );
    }
    this.show(
      marks.when ? "Right: that is one of its orders." : "Right: that is the order.",
      marks.when && raceNote(`This run printed another. It prints yours if ${marks.when}.`),
      actions(
        button({ class: "primary" }, () => this.#jump(0), "Step through it"),
        again,
      ),
      markedList(shown, guess, marks, () => {}),
    );
  }

  /** @param {Shown} shown @param {number[]} guess @param {Marks} marks @param {number} place @param {Node} again */
  async #explain(shown, guess, marks, place, again) {
    const view = (this.#view = {});
    const { trace } = shown;
    const [a, b] = marks.places[place].pair ?? [0, 0];
    const why = await askWhy(trace, a, b).catch(messageOf);
    if (view !== this.#view) return;
    const list = markedList(shown, guess, marks, (other) =>
      this.#explain(shown, guess, marks, other, again),
    );
    const wrong = marks.places.filter(({ right }) => !right).length;
    const title =
      wrong > 1
        ? `Not quite: ${wrong} lines are out of place.`
        : "Not quite: one line is out of place.";
    if (typeof why === "string") return this.show(title, note(why), actions(again), list);
    /** @param {number} line */
    const quoted = (line) => h("code", {}, lineName(trace.console[line]));
    this.show(
      title,
      h(
        "p",
        { class: "pair" },
        quoted(why.first.line),
        " prints before ",
        quoted(why.second.line),
        ".",
      ),
      h("p", { class: "rule" }, ...prose(why.rule)),
      why.race && raceNote(why.race),
      actions(
        button({ class: "primary" }, () => this.#jump(why.step), "Show me the step"),
        again,
      ),
      wrong > 1 && note("Pick a crossed line to see its reason."),
      list,
    );
  }
}

/** @type {(shown: Shown, guess: number[], marks: Marks, explain: (place: number) => void) => Node} */
function markedList({ trace }, guess, { places }, explain) {
  const rows = guess.map((line, place) => {
    const name = lineName(trace.console[line]);
    return places[place].right
      ? h("li", { class: "right" }, h("span", { class: "card" }, name))
      : h(
          "li",
          { class: "wrong" },
          button({ class: "card" }, () => explain(place), name),
        );
  });
  return h("ol", { class: "cards" }, ...rows);
}
