// Programs to and from the user's disk.

import { h } from "/stepper/dom.js";
import { MAX_TEXT_LENGTH, TOO_MUCH_TEXT, newProgram } from "./program.js";

/** @import { Program } from "./program.js" */

/** What a file's extension says. @type {Record<string, Partial<Program> | undefined>} */
const EXTENSIONS = {
  js: {},
  cjs: {},
  txt: {},
  mjs: { host: "esm" },
  ts: { language: "ts" },
  cts: { language: "ts" },
  mts: { language: "ts", host: "esm" },
  html: { language: "html", host: "browser" },
  htm: { language: "html", host: "browser" },
};

export const ACCEPTED_FILES = Object.keys(EXTENSIONS).map((extension) => `.${extension}`);

/** It throws a sentence for the user if the file is no program. @param {File} file */
export async function programIn(file) {
  const refuse = (/** @type {string} */ why) =>
    new Error(`\`${file.name}\` was not opened. ${why}`);
  if (file.size > MAX_TEXT_LENGTH) throw refuse(TOO_MUCH_TEXT);
  const source = await file.text();
  if (source.includes("\0")) throw refuse("It is not text in UTF-8.");
  const extension = /\.(\w+)$/.exec(file.name)?.[1].toLowerCase() ?? "";
  return newProgram(source.replace(/\r\n?/g, "\n"), EXTENSIONS[extension]);
}

/** A file's name for a title, with no extension. @param {string} title */
export function stemOf(title) {
  const words = title.replace(/\.([cm]?[jt]s|html?|txt)$/i, "").match(/[\p{L}\d_-]+/gu);
  return words?.join("-") ?? "program";
}

/** Saves the source under an extension that `jsloop run` takes the same way. @type {(title: string, program: Program) => void} */
export function saveProgram(title, { source, language, host }) {
  const extension = host === "esm" && language !== "html" ? `m${language}` : language;
  saveFile(`${stemOf(title)}.${extension}`, source);
}

/** @param {string} name @param {string} text */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Takes files that are dropped anywhere on the page. @param {(files: File[]) => void} onDrop */
export function takeDrops(onDrop) {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    onDrop([...(event.dataTransfer?.files ?? [])]);
  });
}
