// One run at a time: asks the server for it, and hands it to the stepper and the panels.

import { Stepper } from "/stepper/stepper.js";
import * as api from "./api.js";
import { GuessPanel } from "./guess.js";
import { HostsPanel } from "./hosts.js";
import { Tabs } from "./panel.js";
import { WhyPanel } from "./why.js";

/** @import { Host, Program } from "./program.js" */
/** @import { SourcePane } from "./source.js" */

export class Session {
  /** The server's name for the run on show. @type {string | undefined} */
  id;
  tabs = new Tabs((name) => this.#opened(name));
  #guess = new GuessPanel((step) => this.#jump(step));
  #hosts = new HostsPanel((word) => this.tabs.flag("hosts", word));
  #why;
  #source;
  #requests = new AbortController();

  /** @param {SourcePane} source */
  constructor(source) {
    this.#source = source;
    this.stepper = new Stepper(source);
    const { stage, machine, output, controls } = this.stepper;
    this.#why = new WhyPanel(output, (step) => this.#jump(step));
    stage.append(
      this.tabs.element,
      this.tabs.add("loop", "Event loop", machine.element),
      this.tabs.add("guess", "Guess", this.#guess.element),
      this.tabs.add("why", "Why", this.#why.element),
      this.tabs.add("hosts", "Hosts", this.#hosts.element),
    );
    output.hint.textContent = "pick two lines to ask why";
    output.onPick = (entry) => {
      controls.pause();
      this.#why.pick(entry);
      if (!this.#why.isEmpty) this.tabs.open("why");
    };
    // Whoever plays or steps wants to see the loop, which on a phone is further down.
    controls.onUse = () => {
      if (this.tabs.current !== "loop") this.tabs.open("loop");
      const { top, bottom } = source.element.getBoundingClientRect();
      if (top > 1 && bottom <= stage.getBoundingClientRect().top) source.element.scrollIntoView();
    };
  }

  /** Drops the run, which is no longer that of the program on show. @param {Host} host */
  forget(host) {
    this.#requests.abort();
    this.#requests = new AbortController();
    if (this.id !== undefined || this.stepper.machine.host !== host) this.stepper.clear(host);
    this.id = undefined;
    for (const panel of [this.#guess, this.#why, this.#hosts]) panel.load(undefined);
    this.#source.report(null);
    this.stepper.narration.say("edited", "Press Run, or Ctrl+Enter, to see what this does.");
  }

  /**
   * @param {Program} program
   * @returns Whether its first step is now on show.
   */
  async run(program) {
    this.forget(program.host);
    const { signal } = this.#requests;
    const { narration } = this.stepper;
    narration.say("running", "Running…");
    const seeded = { ...program, seed: Math.floor(Math.random() * 2 ** 32), epoch: Date.now() };
    const { id, trace, problem } = await api.run(seeded, signal).catch((error) => {
      const failure = { message: api.messageOf(error), line: null, limit: false };
      return { id: "", trace: null, problem: failure };
    });
    if (signal.aborted) return false;
    if (!trace) {
      this.#source.report(problem);
      narration.say("error", problem?.message ?? "", "error");
      return false;
    }

    this.id = id;
    this.stepper.load(trace);
    this.#source.report(problem);
    this.#guess.load({ id, trace });
    this.#why.load({ id, trace });
    this.#hosts.load({ program: seeded, signal });
    // A runaway would run away on every host, so that waits until somebody asks.
    if (!problem?.limit) this.#hosts.compare();
    this.#opened(this.tabs.current);
    return true;
  }

  /** @param {string} tab */
  #opened(tab) {
    const { controls } = this.stepper;
    if (tab !== "loop") controls.pause();
    if (tab === "guess") controls.seek(0);
    if (tab === "why" && this.#why.isEmpty) controls.seek(Infinity);
    if (tab === "hosts") this.#hosts.compare();
  }

  /** @param {number} step */
  #jump(step) {
    this.stepper.controls.go(step);
    this.stepper.controls.focus();
  }
}
