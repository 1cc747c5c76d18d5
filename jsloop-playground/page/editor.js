// The editor: a transparent textarea over the stepper's own code view. The browser keeps the
// caret, the selection and input methods. We paint, indent and undo.

import { CodeView } from "/stepper/code.js";
import { button, h, icon } from "/stepper/dom.js";
import { UndoHistory } from "./history.js";
import { breakLine, closeBracket, shiftLines, typeOver } from "./indent.js";
import { notify } from "./notice.js";
import { MAX_TEXT_LENGTH, TOO_MUCH_TEXT } from "./program.js";

/** @import { Snapshot } from "./history.js" */
/** @import { Language } from "./program.js" */

const UNDO_ICON = "M9 4 3 9.5 9 15v-4.4h5.5a3.7 3.7 0 0 1 0 7.4H10v2.2h4.5a5.9 5.9 0 0 0 0-11.8H9z";

export class Editor {
  view = new CodeView();
  undo = this.#tool("Undo", "Ctrl+Z", () => this.#travel("undo"));
  redo = this.#tool("Redo", "Ctrl+Shift+Z", () => this.#travel("redo"));
  #input = h("textarea", {
    "aria-label": "Program. Tab indents; press Escape first to leave with Tab.",
    placeholder: "Write or paste JavaScript, TypeScript or HTML, then press Run.",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  });
  /** By the key of each program that has been open. @type {Map<string, UndoHistory>} */
  #histories = new Map();
  #history = new UndoHistory("");
  #key = "";
  /** @type {Language} */
  #language = "js";
  /** The selection as the browser's own edit began. */
  #selected = { start: 0, end: 0 };
  /** After Escape, Tab moves the focus, so that the keyboard is never trapped. */
  #leaving = false;
  #onEdit;

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.view.lines.setAttribute("aria-hidden", "true");
    this.view.sheet.append(this.#input);
    this.#input.addEventListener("keydown", (event) => this.#press(event));
    this.#input.addEventListener("beforeinput", (event) => this.#intend(event));
    this.#input.addEventListener("input", (event) => {
      const before = { ...this.#selected, text: this.#history.text };
      const kind = event instanceof InputEvent ? event.inputType : "";
      this.#commit(before, this.#now, kind);
    });
    // The box changes size as a phone's keyboard comes and goes.
    new ResizeObserver(() => this.#showCaret()).observe(this.view.element);
  }

  /** Shows another program, with its own undo. @param {string} key @param {string} text */
  open(key, text) {
    this.#set({ text, start: 0, end: 0 });
    const kept = this.#histories.get(key);
    this.#history = kept?.text === this.#input.value ? kept : new UndoHistory(this.#input.value);
    this.#histories.set(key, this.#history);
    this.#key = key;
    this.#paint();
    this.view.element.scrollTop = 0;
  }

  /** The text on show has become another program, and takes its undo along. @param {string} key */
  rekey(key) {
    this.#histories.delete(this.#key);
    this.#histories.set(key, this.#history);
    this.#key = key;
  }

  /** @param {Language} language */
  set language(language) {
    if (language === this.#language) return;
    this.#language = language;
    this.#paint();
  }

  get hasFocus() {
    return document.activeElement === this.#input;
  }

  focus() {
    this.#input.focus();
  }

  /** On a phone, this brings back all that made way for the editor. */
  blur() {
    this.#input.blur();
  }

  /** @returns {Snapshot} */
  get #now() {
    const { value, selectionStart, selectionEnd } = this.#input;
    return { text: value, start: selectionStart, end: selectionEnd };
  }

  /** @param {Snapshot} snapshot */
  #set({ text, start, end }) {
    this.#input.value = text;
    this.#input.setSelectionRange(start, end);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const leaving = this.#leaving;
    if (event.key !== "Shift") this.#leaving = event.key === "Escape";
    if (event.altKey || event.isComposing) return;
    const shortcut = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (shortcut === "z") this.#travel(event.shiftKey ? "redo" : "undo");
    else if (shortcut === "y" && event.ctrlKey) this.#travel("redo");
    else if (event.key !== "Tab" || leaving || shortcut) return;
    else this.#apply(shiftLines(this.#now, event.shiftKey));
    event.preventDefault();
  }

  /** A phone's keyboard names no keys, only what they are about to do. @param {InputEvent} event */
  #intend(event) {
    const { inputType, data } = event;
    const now = this.#now;
    this.#selected = now;
    const isBracket = inputType === "insertText" && /^[}\])]$/.test(data ?? "");
    const closed = isBracket && closeBracket(now, data ?? "");
    // The browser would make an edit of each line, as when a phone's keyboard pastes.
    const isLines = inputType === "insertText" && data?.includes("\n");
    if (closed) this.#apply(closed);
    else if (isLines) this.#apply(typeOver(now, data ?? ""));
    else if (inputType === "insertLineBreak") this.#apply(breakLine(now));
    else if (inputType === "historyUndo") this.#travel("undo");
    else if (inputType === "historyRedo") this.#travel("redo");
    else return;
    event.preventDefault();
  }

  /** @param {Snapshot} after */
  #apply(after) {
    const before = this.#now;
    this.#set(after);
    if (after.text !== before.text) this.#commit(before, this.#now, "");
  }

  /** Takes an edit that the textarea already holds. @param {Snapshot} before @param {Snapshot} after @param {string} kind */
  #commit(before, after, kind) {
    if (after.text.length > Math.max(MAX_TEXT_LENGTH, before.text.length)) {
      this.#set(before);
      return notify(TOO_MUCH_TEXT);
    }
    this.#history.record(before, after, kind);
    this.#changed();
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const snapshot = this.#history[way](this.#now);
    if (!snapshot) return;
    this.#set(snapshot);
    this.#changed();
  }

  #changed() {
    this.#paint();
    this.#onEdit(this.#input.value);
    this.#showCaret();
  }

  #paint() {
    this.view.show(this.#input.value, this.#language === "html" ? "html" : "js");
    // A new last line scrolls the textarea before the sheet has grown to hold it.
    this.#input.scrollTop = 0;
    this.undo.disabled = !this.#history.canUndo;
    this.redo.disabled = !this.#history.canRedo;
  }

  /** A textarea does not say where its caret is, but the painted text is in the same place. */
  #showCaret() {
    if (!this.hasFocus) return;
    const { text, start, end } = this.#now;
    const lines = text
      .slice(0, this.#input.selectionDirection === "backward" ? start : end)
      .split("\n");
    const row = this.view.lines.children[lines.length - 1];
    const caret = placeIn(row, lines[lines.length - 1].length);
    const pane = this.view.element;
    const { top, bottom } = pane.getBoundingClientRect();
    const margin = 8;
    if (caret.bottom + margin > bottom) pane.scrollTop += caret.bottom + margin - bottom;
    else if (caret.top - margin < top) pane.scrollTop += caret.top - margin - top;
  }

  /** @param {string} label @param {string} keys @param {() => void} act */
  #tool(label, keys, act) {
    const attributes = {
      class: label.toLowerCase(),
      "aria-label": label,
      title: `${label} (${keys})`,
    };
    return button(attributes, act, icon(UNDO_ICON));
  }
}

/** Where a column of a painted line is on the screen. @param {Element} row @param {number} column */
function placeIn(row, column) {
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let left = column;
  for (let text = texts.nextNode(); text instanceof Text; text = texts.nextNode()) {
    if (left <= text.length) {
      const range = new Range();
      range.setStart(text, Math.max(0, left - 1));
      range.setEnd(text, left);
      return [...range.getClientRects()].at(-1) ?? row.getBoundingClientRect();
    }
    left -= text.length;
  }
  return row.getBoundingClientRect();
}
