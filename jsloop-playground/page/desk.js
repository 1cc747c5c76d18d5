// Which entry is open, and where an edit to it is kept.
//
// Only the user's own programs ever change. The first edit to a lesson, a puzzle or a link makes a
// program of their own, and leaves the original as it was.

import { sharedEnds } from "/stepper/code.js";
import { NEW_ENTRY, entryAt, lessonEntry, savedEntry } from "./entries.js";
import { isOwn, newId } from "./library.js";
import { complain, notify } from "./notice.js";
import { resembles } from "./program.js";
import { recall, remember } from "./storage.js";

/** @import { Course } from "./api.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Library, Saved } from "./library.js" */
/** @import { Program } from "./program.js" */

export class Desk {
  /** @type {Entry} */
  entry = NEW_ENTRY;
  /** Counts what has been opened or edited, so that a slow puzzle does not open over it. */
  #turn = 0;
  #library;
  #course;
  #onOpen;

  /** @param {Library} library @param {Course} course @param {(entry: Entry) => unknown} onOpen */
  constructor(library, course, onOpen) {
    this.#library = library;
    this.#course = course;
    this.#onOpen = onOpen;
  }

  /** Opens what the address names; or else what this tab, or failing that any tab, had open. */
  async start() {
    const last = recall("entry", "sessionStorage") ?? recall("entry");
    if (location.hash && (await this.follow(location.hash))) return;
    const entry = await this.#find(String(last)).catch(() => undefined);
    this.#open(entry && !entry.saved?.deleted ? entry : lessonEntry(this.#course.lessons[0]));
  }

  /** @param {string} key */
  choose(key) {
    return this.#await(this.#find(key));
  }

  /** @param {string} fragment */
  follow(fragment) {
    const found = entryAt(fragment, this.#course).then((entry) => {
      if (!entry.saved) return entry;
      // A link joins the list, so that it outlasts the address bar.
      const known = this.#library.get(entry.key) ?? entry.saved;
      this.#library.put({ ...known, deleted: false, changed: Date.now() });
      return entry;
    });
    return this.#await(found);
  }

  /** @param {Program} program @param {string} name */
  add(program, name) {
    const saved = this.#library.put({ id: newId(), program, name, changed: Date.now() });
    this.#open(savedEntry(saved, this.#course));
  }

  /** A change that is not worth a copy: nobody wants one for a look at a lesson on another host. @param {Partial<Program>} change */
  adjust(change) {
    if (this.#own) this.edit(change);
    else this.entry = { ...this.entry, program: { ...this.entry.program, ...change } };
  }

  /** @param {Partial<Program>} change */
  edit(change) {
    this.#turn++;
    const { entry } = this;
    const own = this.#own;
    const program = { ...entry.program, seed: undefined, ...change };
    const isWiped = wipes(entry.program.source, program.source);
    if (own && isWiped) this.#keepReplaced(own);
    const origin = entry.level ? entry.title : entry.saved?.name;
    const wanted = own
      ? // Its name may have been changed in the list or in another tab.
        { ...own, name: (this.#library.get(own.id) ?? own).name }
      : {
          id: newId(),
          lesson: entry.lesson?.name,
          name: origin && !isWiped ? `${origin} (edited)` : undefined,
        };
    const saved = this.#library.put({ ...wanted, program, deleted: false, changed: Date.now() });
    if (saved.id !== wanted.id) {
      notify(
        "Another tab has changed this program, so your version here is now a copy. Both are in the menu.",
      );
    }
    this.entry = savedEntry(saved, this.#course);
    this.#mark();
  }

  /** Undo would bring it back, but not after a reload. @param {Saved} own */
  #keepReplaced(own) {
    const isCopy = (/** @type {Saved} */ other) =>
      other.id !== own.id && other.program.source === own.program.source;
    if (this.#library.all.some(isCopy)) return;
    this.#library.put({ ...own, id: newId(), deleted: true, changed: Date.now() });
  }

  get #own() {
    const { saved } = this.entry;
    return saved && isOwn(saved) ? saved : undefined;
  }

  /** @param {string} key @returns {Promise<Entry>} */
  async #find(key) {
    if (key === NEW_ENTRY.key) return NEW_ENTRY;
    const saved = this.#library.get(key);
    return saved ? savedEntry(saved, this.#course) : entryAt(`#${key}`, this.#course);
  }

  /** @param {Promise<Entry>} found @returns Whether it could be opened. */
  async #await(found) {
    const turn = ++this.#turn;
    const entry = await found.catch(complain);
    if (entry && turn === this.#turn) this.#open(entry);
    return Boolean(entry);
  }

  /** @param {Entry} entry */
  #open(entry) {
    this.#turn++;
    this.entry = entry;
    this.#mark();
    this.#onOpen(entry);
  }

  /** So that a reload comes back to this entry. */
  #mark() {
    const { key, fragment = "" } = this.entry;
    remember("entry", key, "sessionStorage");
    remember("entry", key);
    if (location.hash !== fragment)
      history.replaceState(null, "", location.href.split("#")[0] + fragment);
  }
}

/** Whether one edit took away most of a text, as pasting over it does. @param {string} before @param {string} after */
function wipes(before, after) {
  const { head, tail } = sharedEnds(before, after);
  const removed = before.length - head - tail;
  return removed > 20 && 2 * removed > before.length && !resembles(after, before);
}
