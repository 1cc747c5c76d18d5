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

/** How many lines of source and output fit above one another on a projector. */
const ROWS_IN_SIGHT = 22;
/** The widest that a console beside the boxes may be, in characters. */
const NARROW_LINE = 22;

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
  #panes;

  /** @param {SourcePane} source */
  constructor(source) {
    this.#source = source;
    this.#panes = h(
      "div",
      { class: "panes" },
      h("div", { class: "deck" }, this.controls.element, this.narration.element),
      source.element,
      this.stage,
      this.output.element,
    );
    this.element = h("main", { class: "stepper" }, this.#panes);
    this.output.onPick = (entry) => this.controls.go(this.#replay?.trace.console[entry].step ?? 0);
  }

  /** Shows the first step of `trace`. @param {Trace} trace */
  load(trace) {
    this.#replay = new Replay(trace);
    this.machine.arrange(trace.host, this.#replay);
    this.#shareRoom(trace);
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

  /**
   * Tells the style sheet how much the source and the console have to show.
   * @param {Trace} trace
   */
  #shareRoom({ sources, console: lines }) {
    const sourceRows = sources[0]?.text?.trimEnd().split("\n").length ?? 0;
    const rows = lines.slice(0, 100).flatMap(({ text }) => text.split("\n", 100));
    const widest = Math.max(0, ...rows.map((row) => row.length));
    const { style, classList } = this.#panes;
    style.setProperty("--source-rows", `${Math.min(sourceRows, 24) + 3}fr`);
    style.setProperty("--console-rows", `${Math.min(rows.length, 14) + 3}fr`);
    style.setProperty("--console-width", `${Math.min(widest, NARROW_LINE)}`);
    // A long puzzle prints many short lines, and they fit best in a column of their own.
    const isLong = rows.length > 5 && sourceRows + rows.length > ROWS_IN_SIGHT;
    classList.toggle("console-beside", isLong && widest <= NARROW_LINE * 1.5);
  }

  /** @param {number} step @param {number} travelMs */
  #draw(step, travelMs) {
    const replay = this.#replay;
    if (!replay) return;
    const { work, at } = replay.trace.steps[step];
    const { element } = this.#source;
    element.dataset.tone = replay.tone(work);
    // First, since a long sentence takes room from everything else.
    this.narration.draw(replay, step, this.controls.playing);
    // The insides of a package are not shown.
    this.#source.light(at && replay.trace.sources[at.source].package ? undefined : at);
    const litLine = () => element.querySelector(".lit")?.getBoundingClientRect();
    this.machine.draw(replay, step, travelMs, litLine);
    this.output.draw(replay, step);
  }
}
