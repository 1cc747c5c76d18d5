// The stepper's source pane in the playground: the editor, Run, and what went wrong.

import { button, h, prose } from "/stepper/dom.js";
import { Editor } from "./editor.js";

export class SourcePane {
  #problem = h("p", { class: "problem", role: "alert", hidden: true });

  /** @param {{ run: () => void, guess: () => void, edit: () => void, reset: () => void }} on */
  constructor(on) {
    this.editor = new Editor(on.edit);
    this.reset = button({ title: "Go back to the lesson as it was" }, on.reset, "Reset");
    const head = h(
      "header",
      {},
      h("h2", {}, "JavaScript"),
      h("p", { class: "hint" }, "edit it, then Ctrl+Enter"),
      this.reset,
      button({ title: "Run it with the output hidden" }, on.guess, "Guess first"),
      button({ class: "primary", title: "Ctrl+Enter" }, on.run, "Run"),
    );
    const attributes = { class: "box source", "aria-label": "Source" };
    this.element = h("section", attributes, head, this.editor.view.element, this.#problem);
  }

  /** @param {import("/stepper/trace.js").At | undefined} at */
  light(at) {
    this.editor.view.mark("lit", at?.line);
  }

  /** @param {{ message: string, line?: number | null } | null} problem */
  report(problem) {
    const { message = "", line } = problem ?? {};
    this.#problem.hidden = !problem;
    this.#problem.replaceChildren(h("b", {}, line ? `Line ${line}: ` : ""), ...prose(message));
    this.editor.view.mark("faulty", line ?? undefined);
  }
}
