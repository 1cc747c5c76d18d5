// The tabs beside the editor, and the pieces that their panels share.

import { button, h, prose } from "/stepper/dom.js";

/** @import { Child } from "/stepper/dom.js" */

export const TOO_FEW_LINES = "The program has to print two lines before they have an order.";

/** @param {string} text */
export const note = (text) => h("p", { class: "note" }, ...prose(text));

/** @param {...Node} buttons */
export const actions = (...buttons) => h("div", { class: "actions" }, ...buttons);

/** What a console line is called. @param {import("/stepper/trace.js").Line} line */
export function lineName({ text }) {
  if (!text.trim()) return "(an empty line)";
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

export class Panel {
  element = h("div", { class: "box panel", tabindex: 0, "data-keeps-keys": true });

  /** @param {string} heading @param {...Child} children */
  show(heading, ...children) {
    const focused = this.element.contains(document.activeElement);
    const isNewSubject = this.element.querySelector("h2")?.textContent !== heading;
    const title = h("h2", { tabindex: -1 }, heading);
    this.element.replaceChildren(h("div", { class: "body" }, title, ...children));
    if (isNewSubject) this.element.scrollTop = 0;
    // Whatever had the focus is gone, and a keyboard should not have to start again from the top.
    if (focused) title.focus({ preventScroll: true });
  }
}

export class Tabs {
  element = h("div", { class: "tabs", role: "tablist" });
  current = "";
  /** @type {Map<string, { tab: HTMLElement, flag: HTMLElement, panel: HTMLElement }>} */
  #entries = new Map();
  #onOpen;

  /** @param {(name: string) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
  }

  /** @param {string} name @param {string} label @param {HTMLElement} content */
  add(name, label, content) {
    const flag = h("span", { class: "flag" });
    const tab = button({ role: "tab", "aria-controls": name }, () => this.open(name), label, flag);
    const panel = h("div", { id: name, role: "tabpanel", "aria-label": label }, content);
    this.#entries.set(name, { tab, flag, panel });
    this.element.append(tab);
    return panel;
  }

  /** @param {string} name */
  open(name) {
    this.current = name;
    for (const [key, { tab, panel }] of this.#entries) {
      tab.ariaSelected = String(key === name);
      panel.hidden = key !== name;
    }
    this.#onOpen(name);
  }

  focus() {
    this.#entries.get(this.current)?.tab.focus();
  }

  /** A word on a tab that says there is something to see. @param {string} name @param {string} word */
  flag(name, word) {
    this.#entries.get(name)?.flag.replaceChildren(word);
  }
}
