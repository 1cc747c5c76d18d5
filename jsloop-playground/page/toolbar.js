// The strip along the top: what is open, on which host, and the ways to take it elsewhere.

import { button, h, icon } from "/stepper/dom.js";
import { themeButton } from "/stepper/theme.js";
import { HOSTS } from "./program.js";
import { recall, remember } from "./storage.js";

/** @import { Host } from "./program.js" */

const TOOL_ICONS = {
  Programs: "M3 4h7l2 2.5h9V20H3zm2 4.5V18h14V8.5z",
  Share: "M12 2.5 17 7.5l-1.4 1.4L13 6.3V15h-2V6.3L8.4 8.9 7 7.5zM4 12h2v7h12v-7h2v9H4z",
  Download: "M11 3h2v9.2l3.1-3.1 1.4 1.4L12 16l-5.5-5.5 1.4-1.4 3.1 3.1zM4 19h16v2H4z",
};

export class Toolbar {
  /** @type {Map<Host, HTMLButtonElement>} */
  #hosts = new Map();

  /**
   * @param {HTMLElement} menu
   * @param {{ host: (host: Host) => void, programs: () => void, share: () => void, download: () => void }} on
   */
  constructor(menu, on) {
    for (const host of /** @type {Host[]} */ (Object.keys(HOSTS))) {
      this.#hosts.set(
        host,
        button({}, () => on.host(host), HOSTS[host]),
      );
    }
    const theme = recall("theme");
    if (theme) document.documentElement.dataset.theme = theme;
    /** @type {(name: keyof typeof TOOL_ICONS, title: string, act: () => void) => HTMLButtonElement} */
    const tool = (name, title, act) =>
      button(
        { class: "tool", "aria-label": name, title },
        act,
        icon(TOOL_ICONS[name]),
        h("span", {}, name),
      );
    this.download = tool("Download", "Save this run as a page that works offline", on.download);
    // On a short phone the second row is put away, so that the stepper has its room.
    const label = "Host, Share and Download";
    const more = button(
      { class: "rest", "aria-label": label, title: label, "aria-expanded": "false" },
      () => (more.ariaExpanded = String(more.ariaExpanded === "false")),
      "⋯",
    );
    const logo = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
    this.element = h(
      "header",
      { class: "toolbar" },
      h("h1", {}, h("img", { src: logo, alt: "" }), h("span", {}, "jsloop")),
      h(
        "div",
        { class: "opening" },
        menu,
        tool("Programs", "Your programs and files", on.programs),
        more,
      ),
      h("div", { class: "hosts", role: "group", "aria-label": "Host" }, ...this.#hosts.values()),
      tool("Share", "Copy a link to this program", on.share),
      this.download,
      themeButton((chosen) => remember("theme", chosen)),
    );
  }

  /** @param {import("./program.js").Program} program */
  show({ host, language }) {
    for (const [name, choice] of this.#hosts) {
      choice.ariaPressed = String(name === host);
      choice.disabled = language === "html" && name !== "browser";
    }
  }
}
