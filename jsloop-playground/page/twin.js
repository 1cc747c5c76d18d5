// A lesson in Rust, beside its JavaScript.

import { CodeView } from "/stepper/code.js";
import { h, prose } from "/stepper/dom.js";

export class TwinPanel {
  #view = new CodeView();
  #hint = h("p", { class: "hint" });
  element = h(
    "div",
    { class: "box twin", "data-keeps-keys": true },
    h("header", {}, h("h2", {}, "The lesson in Rust"), this.#hint),
    this.#view.element,
  );

  /** @param {import("./api.js").Lesson | undefined} lesson */
  load(lesson) {
    const hint = lesson ? `\`cargo run --example ${lesson.name}\`` : "";
    this.#hint.replaceChildren(...prose(hint));
    this.#view.element.tabIndex = 0;
    this.#view.show(
      lesson?.rust ?? "// Each lesson in the menu is also shown here, in Rust.",
      "rust",
    );
  }
}
