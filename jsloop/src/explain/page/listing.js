// The source of a recorded run, read-only. It turns to whichever file a step is in.

import { CodeView } from "./code.js";
import { h } from "./dom.js";
import { languageOf } from "./highlight.js";
import { themeButton } from "./theme.js";

/** @import { At, Trace } from "./trace.js" */

const HOST_NAMES = { node: "Node", esm: "Node, as an ES module", browser: "a browser" };

export class Listing {
  /** Room in the header for the surrounding page's own links. */
  tools = h("span", { class: "tools" });
  #title = h("h2");
  #view = new CodeView();
  #open = -1;
  #sources;

  /** @param {Trace} trace */
  constructor({ sources, host }) {
    this.#sources = sources;
    const hint = h("p", { class: "hint" }, `by the rules of ${HOST_NAMES[host]}`);
    const head = h("header", {}, this.#title, hint, this.tools, themeButton());
    this.#view.element.tabIndex = 0;
    const attributes = { class: "box source", "aria-label": "Source" };
    this.element = h("section", attributes, head, this.#view.element);
    if (sources.length) this.#turnTo(0);
  }

  /** @param {At | undefined} at */
  light(at) {
    if (at && at.source !== this.#open) this.#turnTo(at.source);
    this.#view.mark("lit", at?.line);
  }

  /** @param {number} source */
  #turnTo(source) {
    const { name, text = `// ${name} could not be read when this run was recorded.` } =
      this.#sources[source];
    this.#open = source;
    this.#title.textContent = name;
    this.#view.show(text.trimEnd(), languageOf(name));
  }
}
