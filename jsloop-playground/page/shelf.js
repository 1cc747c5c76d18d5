// The dialog that lists the user's programs: open, name, save, delete and bring back.

import { button, h } from "/stepper/dom.js";
import { NEW_ENTRY, savedEntry } from "./entries.js";
import { ACCEPTED_FILES, saveProgram } from "./files.js";
import { isOwn } from "./library.js";
import { actions, note } from "./panel.js";

/** @import { Course } from "./api.js" */
/** @import { Library, Saved } from "./library.js" */

export class Shelf {
  element = h("dialog", { class: "shelf", "aria-label": "Your programs", "data-keeps-keys": true });
  #lists = h("div", { class: "lists" });
  #library;
  #course;
  #choose;

  /**
   * @param {Library} library
   * @param {Course} course
   * @param {{ choose: (key: string) => void, files: (files: File[]) => void, link: (fragment: string) => void }} on
   */
  constructor(library, course, on) {
    this.#library = library;
    this.#course = course;
    const close = () => this.element.close();
    this.#choose = (/** @type {string} */ key) => {
      close();
      on.choose(key);
    };

    const accept = ACCEPTED_FILES.join();
    const picker = h("input", { type: "file", accept, multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      close();
      on.files([...(picker.files ?? [])]);
      picker.value = "";
    });
    // A link begins with the address of the sender's playground, which may be on their own disk.
    const placeholder = "Paste a link";
    const link = h("input", { required: true, placeholder, "aria-label": placeholder });
    const form = h("form", { class: "field" }, link, h("button", {}, "Open link"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      close();
      on.link(`#${link.value.trim().split("#").at(-1)}`);
      link.value = "";
    });

    const body = h(
      "div",
      { class: "body" },
      h("div", { class: "heading" }, h("h2", {}, "Your programs"), button({}, close, "Close")),
      actions(
        button({ class: "primary" }, () => this.#choose(NEW_ENTRY.key), NEW_ENTRY.title),
        button({}, () => picker.click(), "Open a file…"),
        picker,
      ),
      this.#lists,
      form,
    );
    this.element.append(body);
    // Only a click on the backdrop has the dialog itself as its target.
    this.element.addEventListener("mousedown", ({ target }) => target === this.element && close());
  }

  show() {
    this.#draw();
    this.element.showModal();
  }

  #draw() {
    const { all } = this.#library;
    const kept = all.filter((saved) => !saved.deleted);
    const [own, links] = [kept.filter(isOwn), kept.filter((saved) => !isOwn(saved))];
    const deleted = all.filter((saved) => saved.deleted);
    /** @type {(heading: string, list: Saved[]) => Node[]} */
    const section = (heading, list) =>
      list.length ? [h("h3", {}, heading), h("ul", {}, ...list.map((it) => this.#row(it)))] : [];
    const erase = () => {
      if (confirm("Erase the deleted programs? This cannot be undone.")) this.#library.erase();
      this.#draw();
    };
    this.#lists.replaceChildren(
      note("Whatever you edit, paste or drop on the page is kept here, in this browser."),
      ...section("Yours", own),
      ...section("Links that you opened", links),
      ...section("Deleted or replaced", deleted),
      deleted.length ? button({}, erase, "Erase these for good") : "",
    );
  }

  /** @param {Saved} saved */
  #row(saved) {
    const { id, program, changed, deleted } = saved;
    const { title } = savedEntry(saved, this.#course);
    const when = new Date(changed ?? 0).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const toggle = () => {
      this.#library.amend(id, { deleted: !deleted });
      this.#draw();
      // The focus follows the program, which brings the way back into sight.
      [...this.#lists.querySelectorAll("button")].find(({ value }) => value === id)?.focus();
    };
    const toggler = button({ value: id }, toggle, deleted ? "Restore" : "Delete");
    if (deleted) return h("li", {}, h("span", {}, title), h("small", {}, when), toggler);

    const name = h("input", {
      value: title,
      maxlength: 100,
      "aria-label": "Name",
      title: "Rename",
    });
    name.addEventListener("input", () => this.#library.amend(id, { name: name.value.trim() }));
    return h(
      "li",
      {},
      name,
      h("small", {}, when),
      button({}, () => this.#choose(id), "Open"),
      button({ title: "Save it as a file" }, () => saveProgram(name.value, program), "Save"),
      toggler,
    );
  }
}
