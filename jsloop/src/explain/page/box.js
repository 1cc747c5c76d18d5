// A titled box with a list in it. When room runs short it gives up its least important items, and
// counts them where they stood.

import { figure, h } from "./dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { At } from "./trace.js" */
/**
 * @typedef {object} Item
 * @property {HTMLElement} element
 * @property {number} position Where it stands in the whole list.
 * @property {boolean} kept Whether the step is about it, so that it is never given up.
 */

/** No screen has room for more in one box, so a long list costs no more than a short one. */
export const MOST_ITEMS = 12;

export class Box {
  list = h("ol", { class: "chips" });
  /** The most important first. @type {Item[]} */
  #items = [];
  #count = 0;

  /**
   * @param {string} name Its class, which places and colours it.
   * @param {string} title
   * @param {string} hint
   */
  constructor(name, title, hint) {
    this.head = h("header", {}, h("h2", {}, title), h("p", { class: "hint" }, hint));
    const attributes = { class: `box ${name}`, "aria-label": title };
    this.element = h("section", attributes, this.head, this.list);
  }

  /**
   * @param {Item[]} items The most important first.
   * @param {number} count How many there would be, with room for all.
   */
  fill(items, count) {
    this.#items = items.toSorted((a, b) => Number(b.kept) - Number(a.kept));
    this.#count = count;
    this.list.replaceChildren(...withGaps(this.#items, count));
  }

  /** How many items it could give up, and still show `least`. @param {number} least */
  spare(least) {
    return this.#items.slice(least).filter(({ kept }) => !kept).length;
  }

  /** Gives up its least important items. @param {number} count */
  shed(count) {
    this.fill(this.#items.slice(0, -count), this.#count);
  }
}

/** The items in their order, with a count wherever some are left out. @param {Item[]} items @param {number} count */
export function withGaps(items, count) {
  const word = items.length ? "more" : "not shown";
  /** @param {number} missing */
  const gap = (missing) =>
    missing ? [h("li", { class: "more" }, `${figure(missing)} ${word}`)] : [];
  const elements = [];
  let next = 0;
  for (const { element, position } of items.toSorted((a, b) => a.position - b.position)) {
    elements.push(...gap(position - next), element);
    next = position + 1;
  }
  return [...elements, ...gap(count - next)];
}

/**
 * Chips for the first `most` of `works`, and for any others that are `named`.
 * @param {Replay} replay
 * @param {number[]} works
 * @param {Set<number>} named
 * @param {number} most
 */
export function chipsOf(replay, works, named, most) {
  const items = [];
  for (const [position, work] of works.entries()) {
    const kept = named.has(work);
    if (position >= most && !kept) continue;
    const { label, at, hidden } = replay.trace.works[work];
    const element = chipOf(replay, `work ${work}`, replay.tone(work), label, at);
    element.classList.toggle("named", kept);
    element.classList.toggle("hidden-job", Boolean(hidden));
    items.push({ element, position, kept, work });
  }
  return items;
}

/**
 * @param {Replay} replay
 * @param {string} key The same wherever the work is, so that it can be seen to travel.
 * @param {string} tone
 * @param {string} label
 * @param {At | undefined} at
 */
export function chipOf(replay, key, tone, label, at) {
  const attributes = { class: `chip tone-${tone}`, "data-key": key };
  return h("li", attributes, h("b", {}, label), " ", lineOf(replay, at));
}

/** Names the file too, unless it is the program's own. @param {Replay} replay @param {At | undefined} at */
export function lineOf(replay, at) {
  if (!at) return undefined;
  const source = replay.trace.sources[at.source];
  if (source.package) return h("small", {}, `in ${source.package}`);
  const file = source.name.split(/[/\\]/).at(-1);
  return h("small", {}, at.source ? `${file}:${at.line}` : `line ${at.line}`);
}
