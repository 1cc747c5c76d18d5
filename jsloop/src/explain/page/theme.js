// The page follows the system's theme until this button is pressed.

import { button, icon } from "./dom.js";

const HALF_MOON = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 2v16a8 8 0 0 1 0-16z";

/** @param {(theme: string) => void} [onChange] */
export function themeButton(onChange) {
  const { dataset } = document.documentElement;
  const label = "Switch between light and dark";
  const flip = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
    onChange?.(dataset.theme);
  };
  return button({ class: "theme", "aria-label": label, title: label }, flip, icon(HALF_MOON));
}
