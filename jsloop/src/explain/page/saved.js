// The entry point of a saved page: a read-only listing beside the stepper.

import { Listing } from "./listing.js";
import { Stepper } from "./stepper.js";
import { unpack } from "./unpack.js";

const savedTrace = unpack(document.getElementById("trace")?.textContent ?? "");
const savedStepper = new Stepper(new Listing(savedTrace));
document.title = `${savedTrace.sources[0]?.name ?? "A run"}, step by step · jsloop`;
document.body.append(savedStepper.element);
savedStepper.load(savedTrace);
