// Play, pause, step, scrub and speed, by pointer and by keyboard. This owns the current step.

import { button, figure, h, icon } from "./dom.js";

/** @import { Replay } from "./replay.js" */

const SPEEDS = [0.5, 1, 2, 4, 16, 256];
/** How long work takes to travel at normal speed, in milliseconds. */
const TRAVEL_MS = 550;
/** The scrubber's colours are sampled at most this many times. */
const STRIPES = 300;

/** A presenter's remote sends the page keys. @type {Record<string, 1 | -1 | undefined>} */
const DIRECTIONS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

const ICONS = {
  first: "M6 5h2.5v14H6zM19 5v14L9 12z",
  back: "M15.5 4.5 8 12l7.5 7.5 2-2L12 12l5.5-5.5z",
  forward: "M8.5 4.5 16 12l-7.5 7.5-2-2L12 12 6.5 6.5z",
  last: "M18 5h-2.5v14H18zM5 5v14l10-7z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
};

export class Controls {
  step = 0;
  playing = false;
  /** Called when the reader plays or steps. */
  onUse = () => {};
  /** @type {Replay | undefined} */
  #replay;
  #timer = 0;
  /** Whether the focus was last moved by the keyboard, rather than by a pointer. */
  #tabbed = true;
  #show;
  #play = button({ class: "play", title: "Space" }, () => this.toggle());
  #scrubber = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Step" });
  #position = h("span", { class: "position" });
  #speed = h(
    "select",
    { "aria-label": "Speed", title: "Speed (+ and -)" },
    ...SPEEDS.map((speed) => h("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
  );

  /** @param {(step: number, travelMs: number) => void} show */
  constructor(show) {
    this.#show = show;
    /** @type {(name: keyof typeof ICONS, label: string, keys: string, to: () => number) => Node} */
    const jump = (name, label, keys, to) =>
      button(
        { "aria-label": label, title: `${label} (${keys})` },
        () => this.go(to()),
        icon(ICONS[name]),
      );
    this.element = h(
      "fieldset",
      { class: "controls", "aria-label": "Playback", disabled: true },
      jump("first", "First step", "Home", () => 0),
      jump("back", "Step back", "←; with Shift, a whole callback", () => this.step - 1),
      this.#play,
      jump("forward", "Step forward", "→; with Shift, a whole callback", () => this.step + 1),
      jump("last", "Last step", "End", () => Infinity),
      this.#scrubber,
      this.#position,
      this.#speed,
    );
    this.#scrubber.addEventListener("input", () => this.go(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("change", () => {
      if (this.playing) this.#wait();
      if (!this.#tabbed) this.focus();
    });
    document.addEventListener("pointerdown", () => (this.#tabbed = false));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Tab") this.#tabbed = true;
      else this.#press(event);
    });
    this.pause();
  }

  /** @param {Replay | undefined} replay */
  load(replay) {
    this.pause();
    this.#replay = replay;
    this.element.disabled = !replay;
    this.#scrubber.max = String(replay?.last ?? 0);
    this.#scrubber.style.setProperty("--stripes", replay ? stripes(replay) : "none");
    this.#position.textContent = "";
    this.step = 0;
    this.seek(0);
  }

  /** Stops playing and goes to a step. @param {number} step */
  go(step) {
    this.pause();
    this.onUse();
    this.seek(step);
  }

  focus() {
    this.#scrubber.focus({ preventScroll: true });
  }

  toggle() {
    if (this.playing || !this.#replay) return this.pause();
    this.onUse();
    if (this.step === this.#replay.last) this.seek(0);
    this.#label(true);
    this.#wait();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#label(false);
  }

  /** @param {boolean} playing */
  #label(playing) {
    if (playing === this.playing && this.#play.firstChild) return;
    this.playing = playing;
    this.#play.replaceChildren(
      icon(playing ? ICONS.pause : ICONS.play),
      playing ? "Pause" : "Play",
    );
  }

  /** Shows a step, or the nearest that there is. @param {number} wanted */
  seek(wanted) {
    if (!this.#replay) return;
    const { last } = this.#replay;
    const step = Math.max(0, Math.min(last, wanted));
    const speed = Number(this.#speed.value);
    const travels = Math.abs(step - this.step) === 1 && !(this.playing && speed > 4);
    this.step = step;
    this.#scrubber.value = String(step);
    this.#scrubber.ariaValueText = `${figure(step + 1)} of ${figure(last + 1)}`;
    this.#position.textContent = `${figure(step + 1)} / ${figure(last + 1)}`;
    this.#position.style.minWidth = `${figure(last + 1).length * 2 + 2}ch`;
    this.#show(step, travels ? TRAVEL_MS / (this.playing ? speed : 1) : 0);
  }

  /** Leaves a step up for about as long as its sentence takes to read. */
  #wait() {
    clearTimeout(this.#timer);
    if (!this.#replay || this.step === this.#replay.last) return this.pause();
    const { steps, sentences } = this.#replay.trace;
    const reading = Math.min(2800, 400 + 14 * sentences[steps[this.step].says].length);
    const delay = reading / Number(this.#speed.value);
    // No screen shows more than a step per frame, so the top speed takes several at once.
    const stride = Math.ceil(16 / delay);
    this.#timer = setTimeout(() => {
      this.seek(this.step + stride);
      this.#wait();
    }, delay * stride);
  }

  /** Whether `key` is for the control that has the focus. @param {Element} target @param {string} key */
  #belongsTo(target, key) {
    // A remote has only these two keys, and its holder cannot see what has the focus.
    if (key === "PageUp" || key === "PageDown") return target.matches("textarea");
    // A click leaves the focus on a button, but only someone who tabbed there means to press it.
    if (key === " " && target.matches("button, summary")) return this.#tabbed;
    return target.closest("textarea, select, input:not([type=range]), [data-keeps-keys]") !== null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, target } = event;
    const replay = this.#replay;
    if (!replay || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target instanceof Element && this.#belongsTo(target, key)) return;

    const direction = DIRECTIONS[key];
    if (direction) {
      this.go(shiftKey ? replay.nearestRun(this.step, direction) : this.step + direction);
    } else if (key === "Home" || key === "End") {
      this.go(key === "Home" ? 0 : Infinity);
    } else if (key === " ") {
      this.toggle();
    } else if (key === "+" || key === "-") {
      const index = this.#speed.selectedIndex + (key === "+" ? 1 : -1);
      if (index in SPEEDS) this.#speed.selectedIndex = index;
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** The whole run as a strip, in the colour of whatever is running. @param {Replay} replay */
function stripes(replay) {
  const { steps } = replay.trace;
  const count = Math.min(STRIPES, steps.length);
  const stops = Array.from({ length: count }, (_, stripe) => {
    const { work } = steps[Math.floor((stripe * steps.length) / count)];
    const until = (100 * (stripe + 0.5)) / Math.max(1, count - 1);
    return `var(--${replay.tone(work)}) 0 ${until.toFixed(2)}%`;
  });
  return `linear-gradient(to right, ${stops})`;
}
