// A lesson in Rust, beside its JavaScript.

import { CodeView } from "/stepper/code.js";
import { h, prose } from "/stepper/dom.js";

/** @param {import("./api.js").Lesson} lesson */
export const whyUnplayable = ({ name }) =>
  `This lesson needs more than the playground has. Run \`cargo run --example ${name}\`.`;

export class TwinPanel {
  #view = new CodeView();
  #hint = h("p", { class: "hint" });
  /** A phone does not show the stepper's sentence beside this panel. */
  #remark = h("p", { class: "remark" });
  element = h(
    "div",
    { class: "box twin", "data-keeps-keys": true },
    h("header", {}, h("h2", {}, "The lesson in Rust"), this.#hint),
    this.#remark,
    this.#view.element,
  );

  /** @param {import("./api.js").Lesson | undefined} lesson */
  load(lesson) {
    const hint = lesson ? `\`cargo run --example ${lesson.name}\`` : "";
    this.#hint.replaceChildren(...prose(hint));
    this.#remark.replaceChildren(...prose(lesson && !lesson.playable ? whyUnplayable(lesson) : ""));
    this.#view.element.tabIndex = 0;
    this.#view.show(
      lesson?.rust ?? "// Each lesson in the menu is also shown here, in Rust.",
      "rust",
    );
  }
}
