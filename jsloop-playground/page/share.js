// What Share shows: the link, already copied, and the HTML that embeds it.

import { button, h } from "/stepper/dom.js";
import { note } from "./panel.js";

export class ShareCard {
  element = h("div", { class: "sharing", popover: "auto", role: "dialog", "aria-label": "Share" });

  /** @param {string} fragment */
  async show(fragment) {
    const link = location.href.split("#")[0] + fragment;
    const src = link.replaceAll("&", "&amp;");
    const code = `<iframe src="${src}" width="700" height="500" title="jsloop"></iframe>`;
    const status = h("h2", { "aria-live": "polite" }, "Share this program");
    /** @type {(what: string, text: string) => Promise<void>} */
    const copy = async (what, text) => {
      try {
        await navigator.clipboard.writeText(text);
        status.textContent = `${what} copied`;
      } catch {
        status.textContent = "Select the text, and copy it";
      }
    };
    /** @type {(what: string, text: string) => Node} */
    const field = (what, text) => {
      const input = h("input", { readonly: true, value: text });
      input.addEventListener("focus", () => input.select());
      const copier = button(
        { "aria-label": `Copy the ${what.toLowerCase()}` },
        () => copy(what, text),
        "Copy",
      );
      return h("div", { class: "field" }, h("label", {}, what, input), copier);
    };
    const isLocal = ["", "127.0.0.1", "localhost"].includes(location.hostname);
    const reach = isLocal
      ? "This playground is on your own computer. Others open the link by pasting it under Programs, in theirs."
      : "The program is in the link itself, and is sent to no server.";
    this.element.replaceChildren(
      h(
        "div",
        { class: "body" },
        status,
        field("Link", link),
        field("Embed code", code),
        note(reach),
      ),
    );
    this.element.showPopover();
    await copy("Link", link);
  }
}
