// A picture of the program's page. The markup is the program's own, so it is drawn in a frame that
// can run no script, load nothing and go nowhere.

import { h } from "./dom.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** What a browser would act on even under that policy: a `link` can open a connection. */
const ACTIVE = "script, link, meta, base, iframe, frame, object, embed, template, noscript";

export class Picture {
  /** Takes the pointer, so that no link or form in the frame is ever used. */
  #cover = h("div", { class: "cover" });
  element = h("div", { class: "picture" }, this.#cover);
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {string | undefined} */
  #html;

  /** @param {(selector: string) => void} onClick */
  constructor(onClick) {
    this.#cover.addEventListener("click", ({ offsetX, offsetY }) => {
      const scale = (this.#frame?.clientWidth ?? 0) / this.#cover.clientWidth;
      const target = this.#frame?.contentDocument?.elementFromPoint(
        offsetX * scale,
        offsetY * scale,
      );
      onClick(target?.closest("[data-path]")?.getAttribute("data-path") ?? "body");
    });
    const scroll = (/** @type {WheelEvent} */ { deltaX, deltaY }) =>
      this.#frame?.contentDocument?.scrollingElement?.scrollBy(deltaX, deltaY);
    this.#cover.addEventListener("wheel", scroll, { passive: true });
  }

  /** @param {string} html */
  show(html) {
    if (html === this.#html) return;
    this.#html = html;
    // A new frame each time, since loading into the old one would add to the reader's history.
    const frame = h("iframe", {
      title: "The page as it was last painted",
      // Without `allow-scripts`, this only lets us ask which element was clicked.
      sandbox: "allow-same-origin",
      tabindex: -1,
    });
    frame.srcdoc = inert(html);
    frame.addEventListener("load", () => {
      if (frame !== this.#frame) return;
      for (const old of this.element.querySelectorAll("iframe")) if (old !== frame) old.remove();
      frame.classList.add("loaded");
    });
    // The last picture stays up until this one is ready, so that the page does not flicker.
    this.element.querySelector("iframe:not(.loaded)")?.remove();
    this.#frame = frame;
    this.#cover.before(frame);
  }
}

/** @param {string} html */
function inert(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const element of page.querySelectorAll(ACTIVE)) element.remove();
  // A keyboard could still follow a link.
  for (const link of page.querySelectorAll("a, area")) link.setAttribute("target", "_blank");
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  return `<!doctype html>${policy}${page.documentElement.getHTML()}`;
}
