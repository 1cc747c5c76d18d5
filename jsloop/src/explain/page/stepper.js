// The stepper: a trace, one step at a time. A saved page and the playground both show this.

import { Controls } from "./controls.js";
import { h } from "./dom.js";
import { Machine } from "./machine.js";
import { Narration } from "./narration.js";
import { Output } from "./output.js";
import { Replay } from "./replay.js";

/** @import { At, Trace } from "./trace.js" */
/**
 * Where the program's text is shown: a listing in a saved page, the editor in the playground.
 * @typedef {object} SourcePane
 * @property {HTMLElement} element
 * @property {(at: At | undefined) => void} light
 */

export class Stepper {
  controls = new Controls((step, travelMs) => this.#draw(step, travelMs));
  narration = new Narration();
  machine = new Machine();
  output = new Output();
  /** Holds the machine, and whatever the playground shows in its place. */
  stage = h("div", { class: "stage" }, this.machine.element);
  /** @type {Replay | undefined} */
  #replay;
  #source;

  /** @param {SourcePane} source */
  constructor(source) {
    this.#source = source;
    this.element = h(
      "main",
      { class: "stepper" },
      h("div", { class: "deck" }, this.controls.element, this.narration.element),
      source.element,
      this.stage,
      this.output.element,
    );
    this.output.onPick = (entry) => this.controls.go(this.#replay?.trace.console[entry].step ?? 0);
  }

  /** Shows the first step of `trace`. @param {Trace} trace */
  load(trace) {
    this.#replay = new Replay(trace);
    this.machine.arrange(trace.host, this.#replay.uses("promise"));
    this.output.clear();
    this.narration.makeRoom(trace);
    this.controls.load(this.#replay);
  }

  /** Shows a host with nothing to run. @param {Trace["host"]} host */
  clear(host) {
    this.#replay = undefined;
    this.controls.load(undefined);
    this.machine.arrange(host);
    this.output.clear();
    this.#source.light(undefined);
  }

  /** @param {number} step @param {number} travelMs */
  #draw(step, travelMs) {
    const replay = this.#replay;
    if (!replay) return;
    const { work, at } = replay.trace.steps[step];
    const { element } = this.#source;
    element.dataset.tone = replay.tone(work);
    this.#source.light(at);
    this.narration.draw(replay, step, this.controls.playing);
    const litLine = () => element.querySelector(".lit")?.getBoundingClientRect();
    this.machine.draw(replay, step, travelMs, litLine);
    this.output.draw(replay, step);
  }
}
