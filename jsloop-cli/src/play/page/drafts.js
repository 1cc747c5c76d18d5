// What survives a reload. Each entry of the menu has its own draft, so that opening a lesson or a
// link never costs anyone their work.

import { isProgram } from "./program.js";

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`jsloop.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets.
 * @returns Whether the browser took it: storage may be full or switched off.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`jsloop.${key}`);
    else localStorage.setItem(`jsloop.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} entry */
export function draftOf(entry) {
  const draft = recall(`draft.${entry}`);
  return isProgram(draft) ? draft : null;
}

/**
 * @param {string} entry
 * @param {import("./program.js").Program | null} program
 */
export function keepDraft(entry, program) {
  return remember(`draft.${entry}`, program);
}
