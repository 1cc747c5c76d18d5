// The editor: a transparent textarea over the stepper's own code view. The browser keeps the
// caret, the selection, input methods and undo; we only paint.

import { CodeView } from "/stepper/code.js";
import { h } from "/stepper/dom.js";

const INDENT = "  ";

export class Editor {
  view = new CodeView();
  #input = h("textarea", {
    "aria-label": "JavaScript program. Tab indents; press Escape first to leave with Tab.",
    placeholder: "Write or paste some JavaScript, then press Run.",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  });
  /** After Escape, Tab moves the focus, so that the keyboard is never trapped. */
  #leaving = false;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.view.lines.setAttribute("aria-hidden", "true");
    this.view.sheet.append(this.#input);
    this.#input.addEventListener("keydown", (event) => this.#press(event));
    this.#input.addEventListener("input", () => {
      this.#paint();
      onEdit();
    });
  }

  get text() {
    return this.#input.value;
  }

  set text(text) {
    this.#input.value = text;
    this.#paint();
    this.view.element.scrollTop = 0;
  }

  focus() {
    this.#input.focus();
  }

  #paint() {
    this.view.show(this.text, "js");
    // A new last line scrolls the textarea before the sheet has grown to hold it.
    const { scrollTop } = this.#input;
    this.#input.scrollTop = 0;
    this.view.element.scrollTop += scrollTop;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const leaving = this.#leaving;
    if (event.key !== "Shift") this.#leaving = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Enter") this.#breakLine();
    else if (event.key === "Tab" && !leaving) this.#indent(event.shiftKey);
    else return;
    event.preventDefault();
  }

  #breakLine() {
    const before = this.text.slice(this.#lineStart(), this.#input.selectionStart);
    const indent = before.slice(0, before.length - before.trimStart().length);
    this.#type(`\n${indent}${/[{[(]$/.test(before) ? INDENT : ""}`);
  }

  /** @param {boolean} outwards */
  #indent(outwards) {
    const { selectionStart, selectionEnd } = this.#input;
    if (!outwards && selectionStart === selectionEnd) return this.#type(INDENT);
    const start = this.#lineStart();
    const lines = this.text.slice(start, selectionEnd);
    const moved = outwards
      ? lines.replace(/^( {1,2}|\t)/gm, "")
      : lines.replace(/^(?=.)/gm, INDENT);
    if (moved === lines) return;
    this.#input.setSelectionRange(start, selectionEnd);
    this.#type(moved);
    if (selectionStart !== selectionEnd) this.#input.setSelectionRange(start, start + moved.length);
  }

  #lineStart() {
    return this.text.slice(0, this.#input.selectionStart).lastIndexOf("\n") + 1;
  }

  /** `execCommand` is the only way to edit that the browser's undo knows about. @param {string} text */
  #type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
