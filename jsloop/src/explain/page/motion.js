// Makes work travel. The boxes are redrawn outright; then each chip is put back where it was and
// let go, so that an animation can never leave the page in a wrong state.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function mayMove() {
  return !reducedMotion.matches;
}

/**
 * @param {HTMLElement} root Its descendants with a `data-key` are followed across `redraw`.
 * @param {() => void} redraw
 * @param {number} duration In milliseconds.
 * @param {() => DOMRect | undefined} birthplace Where new work comes from.
 */
export function travel(root, redraw, duration, birthplace) {
  if (!duration || !mayMove()) return redraw();
  const before = new Map(measure(root).map(({ key, box }) => [key, box]));
  redraw();
  const origin = birthplace();
  const timing = { duration, easing: "cubic-bezier(.3, 0, .2, 1)" };
  for (const { chip, key, box } of measure(root)) {
    const known = before.get(key);
    const from = known ?? (chip.matches(".frame") ? undefined : origin);
    if (!from) {
      chip.animate({ opacity: [0, 1], translate: ["0 -1.2em", "0 0"] }, timing);
    } else if (from.x !== box.x || from.y !== box.y) {
      const translate = [`${from.x - box.x}px ${from.y - box.y}px`, "0 0"];
      chip.animate({ translate, zIndex: [5, 5], opacity: [known ? 1 : 0.3, 1] }, timing);
    }
  }
}

/** @param {HTMLElement} root */
function measure(root) {
  return [...root.querySelectorAll("[data-key]")].map((chip) => ({
    chip,
    key: chip.getAttribute("data-key"),
    box: chip.getBoundingClientRect(),
  }));
}
