// Hosts: what the same program prints on each of them, and the other orders of a race.

import { figure, h } from "/stepper/dom.js";
import * as api from "./api.js";
import { Panel, note } from "./panel.js";
import { HOSTS } from "./program.js";

/** @import { Host, Program } from "./program.js" */

const LINES_SHOWN = 200;
const TITLE = "The same program on each host";

export class HostsPanel extends Panel {
  /** What has yet to be compared. @type {{ program: Program, signal: AbortSignal } | undefined} */
  #waiting;
  #flag;

  /** @param {(word: string) => void} flag */
  constructor(flag) {
    super();
    this.#flag = flag;
  }

  /** @param {{ program: Program, signal: AbortSignal } | undefined} run */
  load(run) {
    this.#waiting = run;
    this.#flag("");
    this.show(TITLE, note(run ? "Running it on each host…" : "Run the program first."));
  }

  async compare() {
    if (!this.#waiting) return;
    const { program, signal } = this.#waiting;
    this.#waiting = undefined;
    const hosts = /** @type {Host[]} */ (Object.keys(HOSTS));
    const outputs = Promise.all(hosts.map((host) => api.output({ ...program, host }, signal)));
    const printed = await outputs.catch(api.messageOf);
    if (signal.aborted) return;
    if (typeof printed === "string") return this.show(TITLE, note(printed));

    const own = printed[hosts.indexOf(program.host)];
    const differ = printed.some(
      ({ stdout, problem }) => stdout !== own.stdout || !problem !== !own.problem,
    );
    const columns = printed.map(({ stdout, problem }, index) =>
      h(
        "div",
        { class: hosts[index] === program.host ? "own" : undefined },
        h("h3", {}, HOSTS[hosts[index]]),
        listing(stdout, own.stdout),
        problem && h("p", { class: "failure" }, problem.message),
      ),
    );
    const races = h("div", { class: "races" }, note("Looking for races…"));
    this.#flag(differ ? "differ" : "");
    this.show(
      differ ? "The hosts differ" : "Every host prints the same",
      differ && note(`Marked lines are not where ${HOSTS[program.host]} has them.`),
      h("div", { class: "columns" }, ...columns),
      races,
    );

    if (own.problem?.limit) return races.remove();
    const found = await api.orders(program, signal).catch(api.messageOf);
    if (signal.aborted) return;
    if (typeof found === "string") return races.replaceChildren(note(found));
    if (found.orders.length > 1) this.#flag("race");
    races.replaceChildren(...ordersOf(found, HOSTS[program.host]));
  }
}

/** @param {api.Orders} found @param {string} host */
function ordersOf({ orders, complete }, host) {
  const cut = complete ? "" : " The search was cut short, so there may be more.";
  if (!orders.length) return [note("The program takes too long to search for races.")];
  if (orders.length < 2) {
    return [note(`No race found on ${host}: small delays did not change the order.${cut}`)];
  }
  const columns = orders.map(({ stdout, delays }, index) =>
    h(
      "div",
      {},
      h("h3", {}, index ? "Another order" : "This run"),
      listing(stdout, orders[0].stdout),
      note(delays.length ? `If ${delays.join(", and ")}.` : "If nothing is late."),
    ),
  );
  return [
    h("h2", { class: "race" }, h("b", {}, "Race"), ` ${host} can print ${orders.length} orders`),
    note(`Timing decides between them, so a program must not rely on one.${cut}`),
    h("div", { class: "columns orders" }, ...columns),
  ];
}

/** @param {string} stdout @param {string} reference */
function listing(stdout, reference) {
  const lines = stdout ? stdout.replace(/\n$/, "").split("\n") : [];
  const expected = reference.split("\n");
  // In a long output, the first difference is what the reader came for.
  const parting = lines.findIndex((line, index) => line !== expected[index]);
  const start = parting < LINES_SHOWN ? 0 : parting - 3;
  const rows = lines
    .slice(start, start + LINES_SHOWN)
    .map((line, index) =>
      h("li", {}, line === expected[start + index] ? line : h("mark", {}, line)),
    );
  const more = lines.length - start - rows.length;
  const list = h("ol", { class: "printed", start: start + 1 }, ...rows);
  return h(
    "div",
    {},
    list,
    more > 0 && note(`${figure(more)} more lines`),
    !stdout && note("No output"),
  );
}
