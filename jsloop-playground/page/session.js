// One run at a time: asks for it, and hands it to the stepper and the panels.

import { Stepper } from "/stepper/stepper.js";
import { askExplore, askRun } from "./api.js";
import { GuessPanel } from "./guess.js";
import { HostsPanel } from "./hosts.js";
import { messageOf } from "./notice.js";
import { Tabs } from "./panel.js";
import { WhyPanel } from "./why.js";

/** @import { Trace } from "/stepper/trace.js" */
/** @import { Exploration, Problem, Seeded } from "./api.js" */
/** @import { Host } from "./program.js" */
/** @import { SourcePane } from "./source.js" */
/**
 * The run on show.
 * @typedef {object} Shown
 * @property {Seeded} program
 * @property {string} [schedule] Set if it is not the usual outcome.
 * @property {Trace} trace It is replaced if the search finds what it did not know.
 * @property {Problem | null} problem
 * @property {Promise<Exploration | string>} explored The search for other outcomes, or why there was none.
 *   A panel waits for it before it gives a verdict, so that all of them give the same one.
 * @property {AbortSignal} signal Aborted once it is no longer on show.
 */

export class Session {
  /** @type {Shown | undefined} */
  shown;
  /** Called when a run comes or goes. */
  onChange = () => {};
  tabs = new Tabs((name) => this.#opened(name));
  #guess = new GuessPanel((step) => this.#jump(step));
  #hosts = new HostsPanel(
    (word) => this.tabs.flag("hosts", word),
    (program, schedule) => this.run(program, schedule).then(() => this.#jump(0)),
  );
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
      this.#why.pick(entry);
      this.tabs.open("why");
    };
    // Whoever plays or steps wants to see the loop.
    controls.onUse = () => this.tabs.current === "loop" || this.tabs.open("loop");
  }

  /**
   * Drops the run, which is no longer that of the program on show.
   * @param {Host} host
   * @param {string} badge
   * @param {string} sentence What the stepper and the panels say in its place.
   * @param {string} [tone]
   */
  forget(host, badge, sentence, tone) {
    this.#requests.abort();
    this.#requests = new AbortController();
    if (this.shown || this.stepper.machine.host !== host) this.stepper.clear(host);
    this.shown = undefined;
    for (const panel of [this.#guess, this.#why, this.#hosts]) panel.clear(sentence);
    this.#source.report(null);
    this.stepper.narration.say(badge, sentence, tone);
    this.onChange();
  }

  /**
   * @param {Seeded} program
   * @param {string} [schedule]
   * @returns What went wrong, or `null`; nothing if something else has been asked for since.
   */
  async run(program, schedule) {
    this.forget(program.host, "running", "Running…");
    const { signal } = this.#requests;
    const { trace, problem } = await askRun(program, schedule, signal);
    if (signal.aborted) return undefined;
    if (trace) {
      // A runaway would only run away again.
      const explored =
        problem?.kind === "limit"
          ? Promise.resolve("A program that meets a limit is not searched for races.")
          : this.#explore(program, trace, signal);
      this.shown = { program, schedule, trace, problem, explored, signal };
      this.stepper.load(trace);
      for (const panel of [this.#guess, this.#why, this.#hosts]) panel.load(this.shown);
      this.#opened(this.tabs.current);
      this.onChange();
    } else {
      const where = problem?.line ? ` Line ${problem.line}:` : "";
      this.forget(
        program.host,
        "error",
        `The program could not start.${where} ${problem?.message}`,
        "error",
      );
    }
    this.#source.report(problem);
    return problem;
  }

  /** @param {Seeded} program @param {Trace} supposed @param {AbortSignal} signal */
  async #explore(program, supposed, signal) {
    // The first step is drawn before anything else competes for the processor.
    await new Promise((resume) => setTimeout(resume, 50));
    const found = await askExplore(program, supposed, signal).catch(messageOf);
    if (typeof found === "string") return `The search for races did not finish. ${found}`;
    if (found.trace && this.shown?.signal === signal) {
      const { controls } = this.stepper;
      const { step, playing } = controls;
      this.shown.trace = found.trace;
      this.stepper.load(found.trace);
      controls.seek(step);
      this.#why.markPicked();
      if (playing) controls.toggle();
    }
    return found.exploration;
  }

  /** @param {string} tab */
  #opened(tab) {
    const { controls, output } = this.stepper;
    if (tab !== "loop") controls.pause();
    const step = tab === "guess" ? 0 : controls.step;
    if (step !== controls.step || output.showAll !== (tab === "why")) {
      output.showAll = tab === "why";
      controls.seek(step);
    }
    if (tab === "guess") this.#source.editor.view.element.scrollTop = 0;
    if (tab === "hosts") this.#hosts.compare();
  }

  /** @param {number} step */
  #jump(step) {
    this.stepper.controls.go(step);
    this.stepper.controls.focus();
  }
}
