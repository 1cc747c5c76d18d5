// The loop drawn as a ring of its phases, with the current one lit. Where a ring would take too much
// room, the style sheet shows the same as a strip.

import { figure, h, svg } from "./dom.js";

/** @import { Step } from "./trace.js" */

const RADIUS = 44;

export class Ring {
  #track = svg("circle", { class: "track", r: RADIUS });
  #middle = svg("text", { class: "middle", y: 2 });
  #clock = svg("text", { class: "clock", y: 17 });
  #picture = svg("svg", { viewBox: "-84 -60 168 112", role: "img" }, this.#track);
  /** Each phase, on the ring and on the strip. @type {Map<string, Element[]>} */
  #stations = new Map();
  #stripWords = h("b");
  #stripClock = h("span", { class: "clock" });
  strip = h("p", { class: "strip" }, this.#stripWords, " ", this.#stripClock);
  element = h(
    "section",
    { class: "box ring", "aria-label": "Event loop" },
    h("header", {}, h("h2", {}, "Event loop")),
    this.#picture,
  );

  /** @param {string[]} phases In the order in which the loop visits them. */
  constructor(phases) {
    const arc = 360 / phases.length;
    phases.forEach((phase, index) => {
      const transform = `rotate(${(index + 0.5) * arc}) translate(0 ${-RADIUS})`;
      this.#picture.append(svg("path", { class: "arrow", d: "M-4-5 5 0-4 5z", transform }));
      const angle = (index * arc * Math.PI) / 180;
      const x = RADIUS * 1.25 * Math.sin(angle);
      const y = -RADIUS * Math.cos(angle) * (Math.abs(x) > 1 ? 1.3 : 0.95);
      const station = svg(
        "g",
        { class: "station", transform: `translate(${x} ${y})` },
        svg("rect", { x: -26, y: -10, width: 52, height: 20, rx: 10 }),
        svg("text", { y: 4 }, phase),
      );
      const stop = h("span", { class: "stop" }, phase);
      this.#picture.append(station);
      this.#stripWords.before(stop, " ");
      this.#stations.set(phase, [station, stop]);
    });
    this.#picture.append(this.#middle, this.#clock);
  }

  /** @param {Step} step */
  draw({ phase, turn, action }) {
    const ended = action === "end";
    for (const [name, marks] of this.#stations) {
      for (const mark of marks) mark.classList.toggle("lit", name === phase && !ended);
    }
    const inTurn = this.#stations.has(phase);
    const where = inTurn ? (turn ? `turn ${figure(turn)}` : "starting") : phase;
    this.#middle.textContent = ended ? "the end" : action === "idle" ? "asleep" : where;
    this.#stripWords.textContent = this.#middle.textContent;
    this.#picture.setAttribute("aria-label", inTurn ? `${phase} phase, ${where}` : where);
  }

  /** @param {number} ms The loop's time. */
  tell(ms) {
    this.#clock.textContent = this.#stripClock.textContent = `${figure(ms)} ms`;
  }
}
