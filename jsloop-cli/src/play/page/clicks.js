// The button on the browser host's page, and the times at which it is clicked.

import { button, h } from "/stepper/dom.js";

export class Clicks {
  /** In milliseconds, earliest first. @type {number[]} */
  times = [];
  #list = h("span", { class: "times" });
  #onEdit;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    const when = h("input", { type: "number", min: 0, max: 3_600_000, value: 10, required: true });
    const title = 'A program listens with button.addEventListener("click", …)';
    this.element = h(
      "form",
      { class: "clicks" },
      h("button", { title }, "Click"),
      h("label", {}, "at ", when, " ms"),
      this.#list,
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#replace([...this.times, when.valueAsNumber].sort((a, b) => a - b));
    });
  }

  /** @param {number[]} times */
  load(times) {
    this.times = times;
    const tags = times.map((ms, index) => {
      const label = `Remove the click at ${ms} ms`;
      const remove = () => this.#replace(times.toSpliced(index, 1));
      return button({ "aria-label": label, title: label }, remove, `${ms} ms ×`);
    });
    this.#list.replaceChildren(...tags);
  }

  /** @param {number[]} times */
  #replace(times) {
    this.load(times);
    this.#onEdit();
  }
}
