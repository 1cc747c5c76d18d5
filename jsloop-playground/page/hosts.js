// Hosts: what the same program prints on each of them, and the other outcomes of a race.

import { button, figure, h } from "/stepper/dom.js";
import { askOutcome } from "./api.js";
import { messageOf } from "./notice.js";
import { Panel, note } from "./panel.js";
import { HOSTS } from "./program.js";

/** @import { Child } from "/stepper/dom.js" */
/** @import { Ending, Exploration, Printed, Seeded } from "./api.js" */
/** @import { Host } from "./program.js" */
/** @import { Shown } from "./session.js" */

const LINES_SHOWN = 200;
const OUTCOMES_SHOWN = 12;
const HOSTS_TITLE = "The same program on each host";

export class HostsPanel extends Panel {
  /** What has yet to be compared. @type {Shown | undefined} */
  #waiting;
  #flag;
  #open;

  /** @param {(word: string) => void} flag @param {(program: Seeded, schedule?: string) => void} open */
  constructor(flag, open) {
    super();
    this.#flag = flag;
    this.#open = open;
  }

  /** @param {string} why */
  clear(why) {
    this.#waiting = undefined;
    this.#flag("");
    this.show(HOSTS_TITLE, note(why));
  }

  /** @param {Shown} shown */
  load(shown) {
    this.clear("Running it on each host…");
    this.#waiting = shown;
    // A runaway would run away on every host, so that waits until somebody asks.
    if (shown.problem?.kind !== "limit") this.compare();
  }

  async compare() {
    const shown = this.#waiting;
    if (!shown) return;
    this.#waiting = undefined;
    const { program, signal } = shown;
    const found = await shown.explored;
    const isRace = typeof found !== "string" && found.orders.length > 1;
    const hosts = /** @type {Host[]} */ (
      program.language === "html" ? ["browser"] : Object.keys(HOSTS)
    );
    /** @type {Printed[]} */
    const usual = [];
    for (const host of hosts) {
      const outcome = await askOutcome({ ...program, host }, signal).catch(messageOf);
      if (signal.aborted) return;
      if (typeof outcome === "string") return this.show(HOSTS_TITLE, note(outcome));
      usual.push(outcome);
    }

    const own = usual[hosts.indexOf(program.host)];
    const isTimed = typeof found !== "string" && found.orders[0].clockVaries;
    const differ = usual.some(
      ({ output, ending }) =>
        !readsAlike(output, own.output, isTimed) || ending.kind !== own.ending.kind,
    );
    const columns = usual.map((order, index) =>
      h(
        "div",
        { class: order === own ? "own" : undefined },
        h("h3", {}, HOSTS[hosts[index]]),
        ...outcomeOf(order, own, isTimed),
      ),
    );
    let title = differ ? "The hosts differ" : "Every host prints the same";
    if (hosts.length === 1) title = "Only a browser runs a page";
    else if (isRace && !differ) title = "Every host usually prints the same";
    this.#flag(isRace ? "race" : differ ? "differ" : "");
    const races = typeof found === "string" ? [note(found)] : this.#races(found, shown);
    this.show(
      title,
      differ && note(`Marked lines are not where ${HOSTS[program.host]} has them.`),
      isTimed &&
        note(
          "It prints a reading of the clock, which varies from run to run, so numbers are not compared.",
        ),
      h("div", { class: "columns" }, ...columns),
      h("div", { class: "races" }, ...races),
    );
  }

  /** @param {Exploration} found @param {Shown} shown */
  #races({ orders, complete, coverage }, { program, schedule }) {
    const host = HOSTS[program.host];
    const cut = complete ? "" : ` ${coverage} There may be more outcomes.`;
    if (orders.length < 2) {
      return [note(`No race found on ${host}: no delay that was tried changed the outcome.${cut}`)];
    }
    const columns = orders.slice(0, OUTCOMES_SHOWN).map((order, index) => {
      const wanted = index ? order.schedule : undefined;
      const isShown = wanted === schedule;
      return h(
        "div",
        { class: isShown ? "own" : undefined },
        h("h3", {}, index ? "Another outcome" : "The usual outcome"),
        ...outcomeOf(order, orders[0], order.clockVaries),
        note(order.delays.length ? `If ${order.delays.join(", and ")}.` : "If nothing is late."),
        button(
          { disabled: isShown },
          () => this.#open(program, wanted),
          isShown ? "On show" : "Step through it",
        ),
      );
    });
    const hidden = orders.length > OUTCOMES_SHOWN ? ` These are the first ${OUTCOMES_SHOWN}.` : "";
    return [
      h("h2", { class: "race" }, h("b", {}, "Race"), ` ${orders.length} outcomes on ${host}`),
      note(`Timing decides between them, so a program must not rely on one.${cut}${hidden}`),
      h("div", { class: "columns orders" }, ...columns),
    ];
  }
}

/** What a run printed, to stdout and stderr, and how it ended. @type {(run: Printed, reference: Printed, isTimed: boolean) => Child[]} */
function outcomeOf({ output, ending }, reference, isTimed) {
  const lines = output ? output.replace(/\n$/, "").split("\n") : [];
  const expected = reference.output.split("\n");
  // In a long output, the first difference is what the reader came for.
  const parting = lines.findIndex((line, index) => !readsAlike(line, expected[index], isTimed));
  const start = parting < LINES_SHOWN ? 0 : parting - 3;
  const rows = lines
    .slice(start, start + LINES_SHOWN)
    .map((line, index) =>
      h("li", {}, readsAlike(line, expected[start + index], isTimed) ? line : h("mark", {}, line)),
    );
  const more = lines.length - start - rows.length;
  return [
    start > 0 && note(`${figure(start)} earlier lines`),
    output ? h("ol", { class: "printed" }, ...rows) : note("No output"),
    more > 0 && note(`${figure(more)} more lines`),
    ending.kind !== "finished" && h("p", { class: "failure" }, endingOf(ending)),
  ];
}

/** @type {(a: string, b: string | undefined, isTimed: boolean) => boolean} */
function readsAlike(a, b, isTimed) {
  const number = /\d+(\.\d+)?/g;
  return a === b || (isTimed && a.replace(number, "0") === b?.replace(number, "0"));
}

/** @param {Ending} ending */
function endingOf({ kind, detail }) {
  return kind === "exited" ? `It exits with code ${detail}.` : String(detail);
}
