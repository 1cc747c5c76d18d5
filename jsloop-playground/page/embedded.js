// A link inside somebody else's page: the stepper alone, and a way to the whole playground.
// It stores nothing.

import { h, prose } from "/stepper/dom.js";
import { Listing } from "/stepper/listing.js";
import { Stepper } from "/stepper/stepper.js";
import { askExplore, askRun, seeded } from "./api.js";
import { entryAt } from "./entries.js";
import { messageOf } from "./notice.js";

/** @param {import("./api.js").Course} course */
export async function embed(course) {
  const way = h(
    "a",
    { class: "way-out", href: location.href, target: "_blank" },
    "Open in the playground",
  );
  try {
    const { title, program } = await entryAt(location.hash, course);
    document.title = `${title} · jsloop`;
    const request = seeded(program);
    const { trace, problem } = await askRun(request);
    if (!trace) throw new Error(problem?.message);
    // A frame's race marks should be those that the playground shows.
    const found = problem ? null : await askExplore(request, trace).catch(() => null);
    const listing = new Listing(trace);
    const stepper = new Stepper(listing);
    listing.tools.append(way);
    document.body.append(stepper.element);
    stepper.load(found?.trace ?? trace);
  } catch (error) {
    document.body.append(h("main", { class: "body" }, h("p", {}, ...prose(messageOf(error))), way));
  }
  addEventListener("hashchange", () => location.reload());
}
