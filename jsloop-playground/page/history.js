// Undo and redo for one program, a word at a time. The browser's own belongs to the textarea, which
// all programs share.

/** @typedef {{ text: string, start: number, end: number }} Snapshot The text and its selection. */

/** The oldest snapshots are dropped once they hold this many characters. */
const MAX_HISTORY_LENGTH = 20_000_000;

/** Edits that come a key at a time. A phone's keyboard composes each word. */
const KEYSTROKES = /^(insertText|insertCompositionText|deleteContent(Back|For)ward)$/;

export class UndoHistory {
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  #length = 0;
  /** The last keystroke, while the next may join it. @type {{ kind: string, caret: number, inWord: boolean } | null} */
  #open = null;

  /** @param {string} text What the program holds now. */
  constructor(text) {
    this.text = text;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Snapshot} before @param {Snapshot} after @param {string} kind An `inputType`. */
  record(before, after, kind) {
    const grew = after.text.length - before.text.length;
    const isKeystroke = KEYSTROKES.test(kind) && (kind !== "insertText" || grew <= 2);
    const touched = grew < 0 ? before.text[after.start] : after.text[after.start - 1];
    const inWord = /[\p{L}\d_$]/u.test(touched ?? "");
    const last = this.#open;
    const continues =
      last?.kind === kind && last.caret === before.start && last.caret === before.end;
    if (!(isKeystroke && continues && (inWord || !last.inWord))) this.#push(before);
    this.#open = isKeystroke ? { kind, caret: after.start, inWord } : null;
    this.#future = [];
    this.text = after.text;
  }

  /** @param {Snapshot} now */
  undo(now) {
    const earlier = this.#past.pop();
    if (!earlier) return undefined;
    this.#length -= earlier.text.length;
    this.#future.push(now);
    return this.#arrive(earlier);
  }

  /** @param {Snapshot} now */
  redo(now) {
    const later = this.#future.pop();
    if (!later) return undefined;
    this.#push(now);
    return this.#arrive(later);
  }

  /** @param {Snapshot} snapshot */
  #arrive(snapshot) {
    this.#open = null;
    this.text = snapshot.text;
    return snapshot;
  }

  /** @param {Snapshot} snapshot */
  #push(snapshot) {
    this.#past.push(snapshot);
    this.#length += snapshot.text.length;
    while (this.#length > MAX_HISTORY_LENGTH) this.#length -= this.#past.shift()?.text.length ?? 0;
  }
}
