// A few words that show for a few seconds, with at most one thing to do about them.

import { button, h, prose } from "/stepper/dom.js";

export const notice = h("p", { class: "notice", role: "status" });
let noticeTimer = 0;

/** @param {string} text @param {{ label: string, act: () => void }} [offer] */
export function notify(text, offer) {
  const close = () => notice.replaceChildren();
  notice.replaceChildren(h("span", {}, ...prose(text)));
  if (offer) {
    const take = () => {
      close();
      offer.act();
    };
    notice.append(button({}, take, offer.label));
  }
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(close, (offer ? 10_000 : 3000) + 60 * text.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const complain = (error) => notify(messageOf(error));
