// The words above the stepper: a lesson's explanation, or what to do with a puzzle.

import { button, h, prose } from "/stepper/dom.js";

export class Blurb {
  #text = h("p");
  #offer = h("span", { class: "offer" });
  /** On a small screen the text is one line until this is pressed. */
  #more = button({ class: "more", "aria-expanded": "false" }, () =>
    this.#unfold(this.#more.ariaExpanded === "false"),
  );
  element = h(
    "aside",
    { class: "blurb", "aria-label": "About this program" },
    this.#text,
    this.#offer,
    this.#more,
  );
  #onChoose;

  /** @param {(key: string) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#unfold(false);
  }

  /** @param {import("./entries.js").Entry} entry */
  show({ lesson, level, saved }) {
    /** @type {(label: string, key: string) => Node} */
    const offer = (label, key) => button({}, () => this.#onChoose(key), label);
    this.element.hidden = !lesson && !level;
    this.element.classList.toggle("tells", Boolean(lesson));
    this.#offer.replaceChildren();
    if (lesson) {
      const copy = saved ? h("b", {}, "This is your own copy. The lesson says: ") : "";
      this.#text.replaceChildren(copy, ...prose(lesson.explanation));
      if (saved) this.#offer.append(offer("Original", lesson.name));
    } else if (level) {
      this.#text.replaceChildren(
        "In what order do the letters print? Guess, then step through it to see why.",
      );
      this.#offer.append(offer("Another puzzle", `puzzle-${level}`));
    } else {
      this.#text.replaceChildren();
    }
  }

  /** @param {boolean} isOpen */
  #unfold(isOpen) {
    this.#more.ariaExpanded = String(isOpen);
    this.#more.textContent = isOpen ? "Less" : "More";
  }
}
