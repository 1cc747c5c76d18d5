// The stepper's source pane in the playground: the editor, Run, and what went wrong.

import { button, h, prose } from "/stepper/dom.js";
import { Editor } from "./editor.js";
import { LANGUAGES } from "./program.js";

/** @import { Language } from "./program.js" */

export class SourcePane {
  #problem = h("div", { class: "problem", role: "alert", tabindex: 0, hidden: true });
  #language = h(
    "select",
    { "aria-label": "Language" },
    ...Object.entries(LANGUAGES).map(([value, name]) => h("option", { value }, name)),
  );

  /** @param {{ run: () => void, guess: () => void, edit: (text: string) => void, language: (language: Language) => void }} on */
  constructor(on) {
    this.editor = new Editor(on.edit);
    this.#language.addEventListener("change", () =>
      on.language(/** @type {Language} */ (this.#language.value)),
    );
    const buttons = [
      this.editor.undo,
      this.editor.redo,
      button({ class: "guess", title: "Run it with the output hidden" }, on.guess, "Guess first"),
      button({ class: "primary", title: "Ctrl+Enter" }, on.run, "Run"),
    ];
    // The editor keeps the focus, or a phone would close its keyboard and move the button away.
    for (const it of buttons) it.addEventListener("mousedown", (event) => event.preventDefault());
    const hint = h("p", { class: "hint" }, "Ctrl+Enter runs");
    const head = h("header", {}, this.#language, hint, ...buttons);
    const attributes = { class: "box source", "aria-label": "Source" };
    this.element = h("section", attributes, head, this.editor.view.element, this.#problem);
  }

  /** @param {Language} language */
  set language(language) {
    this.#language.value = language;
    this.editor.language = language;
  }

  /** @param {import("/stepper/trace.js").At | undefined} at */
  light(at) {
    this.editor.view.mark("lit", at?.source === 0 ? at.line : undefined);
  }

  /** @param {{ message: string, line?: number | null } | null} problem */
  report(problem) {
    const { message = "", line } = problem ?? {};
    this.#problem.hidden = !problem;
    this.#problem.replaceChildren(
      h("p", {}, h("b", {}, line ? `Line ${line}: ` : ""), ...prose(message)),
    );
    this.editor.view.mark("faulty", line ?? undefined);
  }

  /** Adds a way out to the problem on show. @param {string} label @param {() => void} act */
  offer(label, act) {
    this.#problem.prepend(button({ class: "primary" }, act, label));
  }
}
