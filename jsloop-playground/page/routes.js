// The table that answers `fetch`. A program never reaches a real network.

import { button, figure, h } from "/stepper/dom.js";
import { notify } from "./notice.js";
import { Panel, note } from "./panel.js";

/** @import { Route } from "./program.js" */

/** The Fetch standard gives these no body. */
const EMPTY_STATUSES = [204, 205, 304];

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
        "Programs here have no network. `fetch(url)` is answered from this table, after the delay.",
      ),
      ...this.#routes.map((route) => this.#row(route)),
      h("div", { class: "actions" }, button({}, add, "Add a route")),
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
    const check = () => {
      body.disabled = EMPTY_STATUSES.includes(route.status);
      remark.textContent = body.disabled ? `A ${route.status} response has no body.` : "";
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
    /** @type {(label: string, key: "status" | "delay", min: number, max: number) => Node} */
    const number = (label, key, min, max) => {
      const input = h("input", { type: "number", min, max, required: true, value: route[key] });
      let settled = route[key];
      input.addEventListener("focus", () => (settled = route[key]));
      input.addEventListener("input", () => {
        // The first digits of a number that is too large were in range, and must not be kept.
        route[key] = input.validity.valid ? input.valueAsNumber : settled;
        check();
        if (!input.validity.valid) {
          remark.textContent = `The ${key} is a whole number from ${min} to ${figure(max)}, so it is still ${settled}.`;
        }
        this.#onEdit();
      });
      return h("label", {}, label, input);
    };
    check();
    return h(
      "div",
      { class: "route" },
      text("URL", h("input", { spellcheck: "false" }), "url"),
      number("Status", "status", 200, 599),
      number("Delay (ms)", "delay", 0, 3_600_000),
      text("Body", body, "body"),
      button({}, () => this.#remove(route), "Remove"),
      remark,
    );
  }
}
