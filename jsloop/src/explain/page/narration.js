// The sentence for this step. Every word of it comes from the trace.

import { h, prose } from "./dom.js";

/** @import { Replay } from "./replay.js" */

export class Narration {
  #badge = h("span", { class: "badge" });
  #words = h("div", { class: "words", tabindex: 0 });
  element = h("div", { class: "narration", role: "status" }, this.#badge, this.#words);

  /**
   * @param {Replay} replay
   * @param {number} step
   * @param {boolean} playing A screen reader could not keep up, so it is not asked to.
   */
  draw(replay, step, playing) {
    const { steps, sentences, end } = replay.trace;
    const { action, work, says, race } = steps[step];
    const failed = action === "throw" || (action === "end" && end.error !== undefined);
    this.element.ariaLive = playing ? "off" : "polite";
    this.say(action, sentences[says], failed ? "error" : replay.tone(work));
    if (race) {
      const note = prose(sentences[race.says]);
      this.#words.append(h("p", { class: "race" }, h("b", {}, "Race"), " ", ...note));
    }
  }

  /** @param {string} badge @param {string} sentence */
  say(badge, sentence, tone = "idle") {
    this.element.className = `narration tone-${tone}`;
    this.#badge.textContent = badge;
    this.#words.replaceChildren(h("p", { class: "sentence" }, ...prose(sentence)));
  }
}
