// The table that answers `fetch`. A program never reaches a real network.

import { button, h } from "/stepper/dom.js";
import { Panel, note } from "./panel.js";

/** @import { Route } from "./program.js" */

/** @type {Route[]} */
export const DEFAULT_ROUTES = [
  { url: "/fast", status: 200, delay: 20, body: '{ "name": "fast" }' },
  { url: "/slow", status: 200, delay: 300, body: '{ "name": "slow" }' },
  { url: "/todos/1", status: 200, delay: 100, body: '{ "title": "delectus aut autem" }' },
];

export class RoutesPanel extends Panel {
  /** @type {Route[]} */
  routes = [];
  #onEdit;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    super();
    this.#onEdit = onEdit;
  }

  /** @param {Route[]} routes */
  load(routes) {
    this.routes = structuredClone(routes);
    const add = () =>
      this.#replace([...this.routes, { url: "/", status: 200, delay: 100, body: "" }]);
    this.show(
      "What fetch can reach",
      note(
        "Programs here have no network. `fetch(url)` is answered from this table, after the delay.",
      ),
      ...this.routes.map((route) => this.#row(route)),
      h("div", { class: "actions" }, button({}, add, "Add a route")),
    );
  }

  /** @param {Route[]} routes */
  #replace(routes) {
    this.load(routes);
    this.#onEdit();
  }

  /** @param {Route} route */
  #row(route) {
    /** @type {(label: string, input: HTMLInputElement | HTMLTextAreaElement, key: keyof Route) => Node} */
    const field = (label, input, key) => {
      input.value = String(route[key]);
      input.addEventListener("input", () => {
        if (!input.validity.valid) return;
        Object.assign(route, {
          [key]: input.type === "number" ? Number(input.value) : input.value,
        });
        this.#onEdit();
      });
      // A number that was not taken must not stay on show as if it had been.
      input.addEventListener("blur", () => (input.value = String(route[key])));
      return h("label", {}, label, input);
    };
    /** @type {(min: number, max: number) => HTMLInputElement} */
    const number = (min, max) => h("input", { type: "number", min, max, required: true });
    const remove = () => this.#replace(this.routes.filter((other) => other !== route));
    return h(
      "div",
      { class: "route" },
      field("URL", h("input", { spellcheck: "false" }), "url"),
      field("Status", number(200, 599), "status"),
      field("Delay (ms)", number(0, 3_600_000), "delay"),
      field("Body", h("textarea", { rows: 1, spellcheck: "false" }), "body"),
      button({}, remove, "Remove"),
    );
  }
}
