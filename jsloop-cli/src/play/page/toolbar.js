// The strip along the top: lessons, hosts, and the ways to take a run elsewhere.

import { button, h } from "/stepper/dom.js";
import { themeButton } from "/stepper/theme.js";
import { recall, remember } from "./drafts.js";
import { HOSTS } from "./program.js";

/** @import { Host } from "./program.js" */

export class Toolbar {
  /** @type {Host} */
  #host = "node";
  /** @type {Map<Host, HTMLElement>} */
  #hosts = new Map();
  #notice = h("p", { class: "notice", role: "status" });
  #noticeTimer = 0;

  /**
   * @param {HTMLElement} menu
   * @param {{ host: () => void, share: () => void, download: () => void }} on
   */
  constructor(menu, on) {
    for (const host of /** @type {Host[]} */ (Object.keys(HOSTS))) {
      const choose = () => {
        this.host = host;
        on.host();
      };
      this.#hosts.set(host, button({}, choose, HOSTS[host]));
    }
    const theme = recall("theme");
    if (theme) document.documentElement.dataset.theme = theme;
    this.download = button({ title: "Save this run as one HTML file" }, on.download, "Download");
    this.element = h(
      "header",
      { class: "toolbar" },
      h("h1", {}, h("img", { src: "/icon.svg", alt: "" }), "jsloop"),
      menu,
      h("div", { class: "hosts", role: "group", "aria-label": "Host" }, ...this.#hosts.values()),
      button({ class: "share", title: "Copy a link to this program" }, on.share, "Share"),
      this.download,
      themeButton((chosen) => remember("theme", chosen)),
      this.#notice,
    );
  }

  get host() {
    return this.#host;
  }

  set host(host) {
    this.#host = host;
    for (const [name, choice] of this.#hosts) choice.ariaPressed = String(name === host);
  }

  /** Says something for a few seconds. @param {string} text */
  notify(text) {
    this.#notice.textContent = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.#notice.replaceChildren(), 3000 + 60 * text.length);
  }
}
