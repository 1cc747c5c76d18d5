// The table that answers `fetch`. A program never reaches a real network.

import { button, figure, h } from "/stepper/dom.js";
import { notify } from "./notice.js";
import { Panel, actions, note } from "./panel.js";

/** @import { Route } from "./program.js" */

/** The Fetch standard gives these no body. */
const EMPTY_STATUSES = [204, 205, 304];
const STATUS = { min: 200, max: 599, required: true };
const DELAY = { min: 0, max: 3_600_000, required: true };

export class RoutesPanel extends Panel {
  /** @type {Route[]} */
  #routes = [];
  #onEdit;

  /** @param {(routes: Route[]) => void} onEdit */
  constructor(onEdit) {
    super();
    this.#onEdit = () => onEdit(structuredClone(this.#routes));
  }

  /** @param {Route[]} routes */
  load(routes) {
    this.#routes = structuredClone(routes);
    const add = () =>
      this.#replace([...this.#routes, { url: "/", status: 200, delay: 100, body: "" }]);
    this.show(
      "What fetch can reach",
      note(
        "Programs here have no network. `fetch(url)` is answered from this table, after the delay. " +
          "Give a route a longest delay too, and the Hosts tab looks for a race at any time between.",
      ),
      ...this.#routes.map((route) => this.#row(route)),
      actions(button({}, add, "Add a route")),
    );
  }

  /** @param {Route[]} routes */
  #replace(routes) {
    this.load(routes);
    this.#onEdit();
  }

  /** @param {Route} route */
  #remove(route) {
    const before = this.#routes;
    this.#replace(before.filter((other) => other !== route));
    const after = this.#routes;
    // By then another program may be open.
    const act = () => this.#routes === after && this.#replace([...after, route]);
    notify(`The route \`${route.url}\` was removed.`, { label: "Undo", act });
  }

  /** @param {Route} route */
  #row(route) {
    const body = h("textarea", { rows: 3, spellcheck: "false" });
    const remark = h("p", { class: "failure", role: "status" });
    let [least, most = NaN] = [route.delay].flat();
    const check = () => {
      body.disabled = EMPTY_STATUSES.includes(route.status);
      remark.textContent = "";
      if (body.disabled) remark.textContent = `A ${route.status} response has no body.`;
      if (most < least) remark.textContent = `The longest delay is under ${least}, so it is ignored.`;
    };
    /** @type {(label: string, input: HTMLInputElement | HTMLTextAreaElement, key: "url" | "body") => Node} */
    const text = (label, input, key) => {
      input.value = route[key];
      input.addEventListener("input", () => {
        route[key] = input.value;
        this.#onEdit();
      });
      return h("label", {}, label, input);
    };
    /**
     * A field for a whole number. While it holds anything else, the route keeps its last good value.
     * @param {string} label
     * @param {{ min: number, max: number, required: boolean }} rule
     * @param {number} value NaN for an empty field.
     * @param {(value: number) => void} set
     */
    const number = (label, rule, value, set) => {
      const input = h("input", { type: "number", ...rule, value: Number.isNaN(value) ? "" : value });
      let settled = value;
      input.addEventListener("focus", () => (settled = value));
      input.addEventListener("input", () => {
        // The first digits of a number that is too large were in range, and must not be kept.
        value = input.validity.valid ? input.valueAsNumber : settled;
        set(value);
        check();
        if (!input.validity.valid) {
          const kept = Number.isNaN(settled) ? "not set" : settled;
          remark.textContent = `${label} takes a whole number from ${rule.min} to ${figure(rule.max)}, so it is still ${kept}.`;
        }
        this.#onEdit();
      });
      return h("label", {}, label, input);
    };
    /** @type {(newLeast: number, newMost: number) => void} */
    const setDelay = (newLeast, newMost) => {
      [least, most] = [newLeast, newMost];
      route.delay = most > least ? [least, most] : least;
    };
    check();
    return h(
      "div",
      { class: "route" },
      text("URL", h("input", { spellcheck: "false" }), "url"),
      number("Status", STATUS, route.status, (status) => (route.status = status)),
      number("Delay (ms)", DELAY, least, (ms) => setDelay(ms, most)),
      number("Longest (ms)", { ...DELAY, required: false }, most, (ms) => setDelay(least, ms)),
      text("Body", body, "body"),
      button({}, () => this.#remove(route), "Remove"),
      remark,
    );
  }
}
