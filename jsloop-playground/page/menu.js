// The menu of all that can be opened: the user's programs, the lessons in order, and puzzles.

import { button, h } from "/stepper/dom.js";
import { NEW_ENTRY, savedEntry } from "./entries.js";
import { isOwn } from "./library.js";

/** @import { Course } from "./api.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Saved } from "./library.js" */

export class Menu {
  #select = h("select", { "aria-label": "Lesson or program" });
  #own = h("optgroup", { label: "Your programs" });
  #links = h("optgroup", { label: "Links that you opened" });
  /** The puzzle on show. Its level stays free to be chosen again, for another. */
  #puzzle = h("option");
  #puzzles = h("optgroup", { label: "Puzzles" });
  #previous;
  #next;
  /** Where the arrows lead. @type {(string | undefined)[]} */
  #neighbours = [];
  #course;

  /** @param {Course} course @param {(key: string) => void} onChoose */
  constructor(course, onChoose) {
    this.#course = course;
    this.#select.append(this.#own);
    let group = h("optgroup");
    course.lessons.forEach(({ name, chapter, title }, index) => {
      if (group.label !== chapter) {
        group = this.#select.appendChild(h("optgroup", { label: chapter }));
      }
      group.append(h("option", { value: name }, `${index + 1}. ${title}`));
    });
    course.levels.forEach((subject, index) => {
      const level = index + 1;
      this.#puzzles.append(h("option", { value: `puzzle-${level}` }, `Level ${level}: ${subject}`));
    });
    this.#select.append(this.#puzzles);
    this.#select.addEventListener("change", () => onChoose(this.#select.value));
    /** @type {(label: string, sign: string, side: number) => HTMLButtonElement} */
    const arrow = (label, sign, side) =>
      button(
        { "aria-label": label, title: label },
        () => onChoose(this.#neighbours[side] ?? ""),
        sign,
      );
    this.#previous = arrow("Previous lesson", "‹", 0);
    this.#next = arrow("Next lesson", "›", 1);
    this.element = h("nav", { class: "menu" }, this.#previous, this.#select, this.#next);
  }

  /** @param {Entry} entry What is open. @param {Saved[]} library */
  show(entry, library) {
    const kept = library.filter(({ id, deleted }) => !deleted || id === entry.key);
    const fresh = h("option", { value: NEW_ENTRY.key }, NEW_ENTRY.title);
    this.#own.replaceChildren(fresh, ...this.#options(kept.filter(isOwn)));
    this.#links.replaceChildren(...this.#options(kept.filter((saved) => !isOwn(saved))));
    if (this.#links.firstChild) this.#own.after(this.#links);
    else this.#links.remove();
    if (entry.level)
      this.#puzzles.prepend(Object.assign(this.#puzzle, { value: entry.key, text: entry.title }));
    else this.#puzzle.remove();
    this.#select.value = entry.key;

    const { lessons } = this.#course;
    const index = lessons.findIndex((lesson) => lesson === entry.lesson);
    this.#neighbours = [lessons[index - 1]?.name, lessons[index + 1]?.name];
    this.#previous.disabled = !this.#neighbours[0];
    this.#next.disabled = !this.#neighbours[1] || index < 0;
  }

  /** Programs with one name are numbered, from the oldest. @param {Saved[]} list */
  #options(list) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    const options = list.toReversed().map((saved) => {
      const { title } = savedEntry(saved, this.#course);
      const count = (counts.get(title) ?? 0) + 1;
      counts.set(title, count);
      return h("option", { value: saved.id }, count > 1 ? `${title} (${count})` : title);
    });
    return options.reverse();
  }
}
