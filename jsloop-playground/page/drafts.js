// Version 1 of the storage had a draft for each lesson, one for "your program", and one for all
// links. Each becomes a program of the user's.

import { fingerprint } from "./library.js";
import { readProgram } from "./program.js";
import { recall, remember, storedUnder } from "./storage.js";

/** @type {Record<string, string | undefined>} */
const DRAFT_NAMES = { "your program": "Your own program", "shared link": "A shared program" };

/** @param {import("./library.js").Library} library */
export function adoptDrafts(library) {
  for (const slot of storedUnder("draft.")) {
    const program = readProgram(recall(`draft.${slot}`));
    if (!program) continue;
    // The same draft always gets the same id, so two tabs that start together make one program.
    const id = `own-${fingerprint([slot, program])}`;
    const name = DRAFT_NAMES[slot];
    const lesson = name ? undefined : slot;
    if (!library.get(id)) library.put({ id, program, name, lesson, changed: Date.now() });
    if (recall("entry") === slot) remember("entry", id);
    // With storage full, the draft is the only lasting copy.
    if (recall(`program.${id}`)) remember(`draft.${slot}`, null);
  }
}
