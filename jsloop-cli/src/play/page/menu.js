// The lessons in teaching order, and a few words on the one that is open.

import { button, h, prose } from "/stepper/dom.js";
import { draftOf } from "./drafts.js";

/** @import { Lesson } from "./api.js" */

/** The entries that are not lessons. No lesson's name has a space. */
export const OWN = "your program";
export const SHARED = "shared link";

export class Menu {
  #select = h("select", { "aria-label": "Lesson" });
  #shared = h("option", { value: SHARED, hidden: !draftOf(SHARED) }, "A shared program");
  #previous;
  #next;
  #lessons;
  blurb = h("p", { class: "blurb" });

  /** @param {Lesson[]} lessons @param {(entry: string) => void} onChoose */
  constructor(lessons, onChoose) {
    this.#lessons = lessons;
    this.#select.append(h("option", { value: OWN }, "Your own program"), this.#shared);
    let group = h("optgroup");
    lessons.forEach(({ name, chapter, title }, index) => {
      if (group.label !== chapter)
        group = this.#select.appendChild(h("optgroup", { label: chapter }));
      group.append(h("option", { value: name }, `${index + 1}. ${title}`));
    });
    this.#select.addEventListener("change", () => onChoose(this.#select.value));
    /** @type {(label: string, sign: string, by: number) => HTMLButtonElement} */
    const turn = (label, sign, by) =>
      button(
        { "aria-label": label, title: label },
        () => onChoose(lessons[this.#index + by].name),
        sign,
      );
    this.#previous = turn("Previous lesson", "‹", -1);
    this.#next = turn("Next lesson", "›", 1);
    this.element = h("nav", { class: "menu" }, this.#previous, this.#select, this.#next);
  }

  get #index() {
    return this.#lessons.findIndex(({ name }) => name === this.#select.value);
  }

  /** @returns {Lesson | undefined} */
  get lesson() {
    return this.#lessons[this.#index];
  }

  get entry() {
    return this.#select.value;
  }

  /** An entry that is not in the menu opens the first lesson. */
  set entry(entry) {
    this.#select.value = entry;
    if (!this.#select.value) this.#select.value = this.#lessons[0].name;
    if (entry === SHARED) this.#shared.hidden = false;
    this.#previous.disabled = this.#index <= 0;
    this.#next.disabled = this.#index === this.#lessons.length - 1;
    this.blurb.replaceChildren(...prose(this.lesson?.explanation ?? ""));
    this.blurb.hidden = !this.lesson;
  }
}
