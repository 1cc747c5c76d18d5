// The entry point of a saved page: a read-only listing beside the stepper.

import { CodeView } from "./code.js";
import { h } from "./dom.js";
import { Stepper } from "./stepper.js";
import { themeButton } from "./theme.js";
import { unpack } from "./unpack.js";

/** @import { At, Trace } from "./trace.js" */

class Listing {
  #title = h("h2");
  #view = new CodeView();
  #open = -1;
  #sources;

  /** @param {Trace} trace */
  constructor({ sources, host }) {
    this.#sources = sources;
    const hostName = { node: "Node", esm: "Node, as an ES module", browser: "a browser" }[host];
    const hint = h("p", { class: "hint" }, `by the rules of ${hostName}`);
    const head = h("header", {}, this.#title, hint, themeButton());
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
    this.#view.show(text, name.endsWith(".rs") ? "rust" : "js");
  }
}

const savedTrace = unpack(document.getElementById("trace")?.textContent ?? "");
const savedStepper = new Stepper(new Listing(savedTrace));
document.title = `${savedTrace.sources[0]?.name ?? "A run"}, step by step · jsloop`;
document.body.append(savedStepper.element);
savedStepper.load(savedTrace);
