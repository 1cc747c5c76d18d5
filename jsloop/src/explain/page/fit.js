// Makes a column of boxes fit the screen, without hiding what the step is about.

import { reveal } from "./dom.js";

/** @import { Box } from "./box.js" */

/**
 * A box grows to hold its list. While that is more than the column has, room is made by ever
 * stronger means: lists are shortened, then reduced to a count, and then the boxes that the step is
 * not about are put away.
 * @param {HTMLElement} column
 * @param {Box[]} allBoxes Those in other columns are left alone.
 */
export function fit(column, allBoxes) {
  const boxes = allBoxes.filter(({ element }) => element.parentElement === column);
  column.classList.remove("crowded");
  if (shorten(column, boxes, 1) || shorten(column, boxes, 0)) return;
  column.classList.add("crowded");
  const subject = column.querySelector(".named");
  if (subject instanceof HTMLElement) reveal(column, subject);
}

/**
 * Takes items from the tallest list, and says whether that was enough.
 * @param {HTMLElement} column
 * @param {Box[]} boxes
 * @param {number} least How many items each box keeps.
 */
function shorten(column, boxes, least) {
  for (;;) {
    const excess = column.scrollHeight - column.clientHeight;
    if (excess <= 0) return true;
    const [tallest] = boxes
      .filter((box) => box.spare(least) > 0)
      .sort((a, b) => b.list.offsetHeight - a.list.offsetHeight);
    if (!tallest) return false;
    // Measuring is slow, so a list that is far too long loses up to half of its items at once.
    const share = Math.min(0.5, excess / tallest.list.offsetHeight);
    tallest.shed(Math.ceil(tallest.spare(least) * share));
  }
}
