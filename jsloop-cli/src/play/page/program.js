// A program with its settings: what is run, kept as a draft and put in a share link.

/** @typedef {"node" | "esm" | "browser"} Host */
/** @typedef {{ url: string, status: number, body: string, delay: number }} Route */
/**
 * @typedef {object} Program
 * @property {string} source
 * @property {Host} host
 * @property {Route[]} routes What `fetch` can reach.
 * @property {number[]} clicks When the page's button is clicked, in ms.
 */

/** @type {Record<Host, string>} */
export const HOSTS = { node: "Node", esm: "Node ESM", browser: "Browser" };

/** @type {(value: unknown) => boolean} */
const isAmount = (value) => typeof value === "number" && value >= 0;

/**
 * Links and storage can hold anything, so what comes from them is checked.
 * @param {any} value
 * @returns {value is Program}
 */
export function isProgram(value) {
  /** @type {(route: any) => boolean} */
  const isRoute = (route) =>
    typeof route?.url === "string" &&
    typeof route.body === "string" &&
    isAmount(route.status) &&
    isAmount(route.delay);
  return (
    typeof value?.source === "string" &&
    Object.keys(HOSTS).includes(value.host) &&
    Array.isArray(value.routes) &&
    value.routes.every(isRoute) &&
    Array.isArray(value.clicks) &&
    value.clicks.every(isAmount)
  );
}
