// The user's clicks on the browser host's page, and when they come.

import { button, h } from "/stepper/dom.js";

/** @import { Click } from "./program.js" */

export class Clicks {
  /** Earliest first. @type {Click[]} */
  #clicks = [];
  #list = h("span", { class: "times" });
  #onEdit;

  /** @param {(clicks: Click[]) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    const when = h("input", { type: "number", min: 0, max: 3_600_000, value: 10, required: true });
    const title = "Clicks the page's first button. To click anything else, click it in the page.";
    this.element = h(
      "form",
      { class: "clicks" },
      h("button", { title }, "Click"),
      h("label", {}, "at ", when, " ms"),
      this.#list,
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.add({ ms: when.valueAsNumber });
    });
  }

  /** @param {Click} click */
  add(click) {
    this.#onEdit([...this.#clicks, click].sort((a, b) => a.ms - b.ms));
  }

  /** @param {Click[]} clicks */
  load(clicks) {
    this.#clicks = clicks;
    const tags = clicks.map(({ ms, selector }, index) => {
      const label = `Remove the click ${selector ? `on ${selector} ` : ""}at ${ms} ms`;
      const remove = () => this.#onEdit(clicks.toSpliced(index, 1));
      return button({ "aria-label": label, title: label }, remove, `${ms} ms ×`);
    });
    this.#list.replaceChildren(...tags);
  }
}
