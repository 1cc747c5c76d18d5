// Node's thread pool: a lane for each worker, above the requests that queue for one.

import { chipsOf } from "./box.js";
import { h } from "./dom.js";
import { Holder } from "./holder.js";

/** @import { Replay } from "./replay.js" */

/** Unless `UV_THREADPOOL_SIZE` asks for more. */
const USUAL_WORKERS = 4;

export class Pool extends Holder {
  #lanes = h("div", { class: "lanes" });
  #workers;

  /** @param {import("./trace.js").Work[]} works */
  constructor(works) {
    super(["pool"], "waiting pool", "Thread pool", "its workers, and their queue");
    this.#workers = works.reduce((most, { lane = 0 }) => Math.max(most, lane + 1), USUAL_WORKERS);
    this.list.before(this.#lanes);
  }

  /** @param {Replay} replay @param {number} step */
  draw(replay, step) {
    const busy = chipsOf(replay, replay.contents(["lane"], step), replay.named(step), Infinity);
    const lanes = Array.from({ length: this.#workers }, (_, lane) => {
      const chip = busy.find(({ work }) => replay.trace.works[work].lane === lane);
      return h("ol", { class: "lane", "aria-label": `Worker ${lane + 1}` }, chip?.element);
    });
    this.#lanes.replaceChildren(...lanes);
    return super.draw(replay, step);
  }
}
