// The sentence for this step, as the trace gives it.

import { h, prose } from "./dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { Step, Trace } from "./trace.js" */

export class Narration {
  #badge = h("span", { class: "badge" });
  #words = h("div", { class: "words", tabindex: 0 });
  /** The run's longest words, unseen. They hold the height, so that little jumps between steps. */
  #spacer = h("div", { class: "spacer", "aria-hidden": "true" });
  element = h(
    "div",
    { class: "narration", role: "status" },
    this.#badge,
    this.#words,
    this.#spacer,
  );

  /** @param {Trace} trace */
  makeRoom({ steps, sentences }) {
    /** @param {Step} step */
    const length = ({ says, race }) =>
      sentences[says].length + (race ? sentences[race.says].length : 0);
    const longest = steps.reduce((a, b) => (length(b) > length(a) ? b : a));
    this.#spacer.replaceChildren(...wordsOf(longest, sentences));
  }

  /**
   * @param {Replay} replay
   * @param {number} step
   * @param {boolean} playing A screen reader could not keep up, so it is not asked to.
   */
  draw(replay, step, playing) {
    const { steps, sentences, end } = replay.trace;
    const { action, work } = steps[step];
    const failed = action === "throw" || (action === "end" && end.error !== undefined);
    this.element.ariaLive = playing ? "off" : "polite";
    this.#show(action, wordsOf(steps[step], sentences), failed ? "error" : replay.tone(work));
  }

  /** For when there is no step to show. @param {string} badge @param {string} sentence */
  say(badge, sentence, tone = "idle") {
    if (this.#words.textContent !== sentence) this.#show(badge, [sentenceOf(sentence)], tone);
  }

  /** @param {string} badge @param {Node[]} words @param {string} tone */
  #show(badge, words, tone) {
    this.element.className = `narration tone-${tone}`;
    this.#badge.textContent = badge;
    this.#words.replaceChildren(...words);
  }
}

/** @param {string} text */
function sentenceOf(text) {
  return h("p", { class: "sentence" }, ...prose(text));
}

/** @param {string} text */
export function raceNote(text) {
  return h("p", { class: "race" }, h("b", {}, "Race"), " ", ...prose(text));
}

/** @param {Step} step @param {string[]} sentences */
function wordsOf({ says, race }, sentences) {
  return [sentenceOf(sentences[says]), ...(race ? [raceNote(sentences[race.says])] : [])];
}
