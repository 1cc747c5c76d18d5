// A program with its settings: what is run, stored and put in a link.

/** @typedef {"node" | "esm" | "browser"} Host */
/** @typedef {"js" | "ts" | "html"} Language */
/** @typedef {number | [least: number, most: number]} Delay In milliseconds. */
/** @typedef {{ url: string, status: number, body: string, delay: Delay }} Route */
/** @typedef {{ ms: number, selector?: string }} Click With no selector, on the first button. */
/**
 * @typedef {object} Program
 * @property {string} source
 * @property {Language} language
 * @property {Host} host
 * @property {Route[]} routes What `fetch` can reach.
 * @property {Click[]} clicks
 * @property {number} [seed] Where `Math.random` starts. Without one, each run has its own.
 */

/** @type {Record<Host, string>} */
export const HOSTS = { node: "Node", esm: "Node ESM", browser: "Browser" };
/** @type {Record<Language, string>} */
export const LANGUAGES = { js: "JavaScript", ts: "TypeScript", html: "HTML" };

/** Far more than can be run, so that there is room to cut a long program down. */
export const MAX_TEXT_LENGTH = 1_000_000;
export const TOO_MUCH_TEXT = "That is too large: the editor holds a million characters.";

/** @type {Route[]} */
const DEFAULT_ROUTES = [
  { url: "/fast", status: 200, delay: 20, body: '{ "name": "fast" }' },
  { url: "/slow", status: 200, delay: 300, body: '{ "name": "slow" }' },
  { url: "/todos/1", status: 200, delay: 100, body: '{ "title": "delectus aut autem" }' },
];

/** @param {string} source @param {Partial<Program>} [settings] @returns {Program} */
export function newProgram(source, settings) {
  return { source, language: "js", host: "node", routes: DEFAULT_ROUTES, clicks: [], ...settings };
}

/**
 * Links and storage can hold anything, so what comes from them is checked. Their version 1 had no
 * language, and a click was only its time.
 * @param {any} value
 * @returns {Program | null}
 */
export function readProgram(value) {
  const { source, language = "js", host, routes, clicks: given, seed } = value ?? {};
  if (!Array.isArray(routes) || !Array.isArray(given)) return null;
  const clicks = given.map((click) => (typeof click === "number" ? { ms: click } : click));
  /** @type {(number: unknown) => boolean} */
  const isAmount = (number) => typeof number === "number" && number >= 0;
  /** @type {(range: unknown) => boolean} */
  const isRange = (range) => Array.isArray(range) && range.length === 2 && range.every(isAmount);
  /** @type {(route: any) => boolean} */
  const isRoute = (route) =>
    typeof route?.url === "string" &&
    typeof route.body === "string" &&
    isAmount(route.status) &&
    (isAmount(route.delay) || isRange(route.delay));
  const isSound =
    typeof source === "string" &&
    Object.keys(LANGUAGES).includes(language) &&
    Object.keys(HOSTS).includes(host) &&
    routes.every(isRoute) &&
    clicks.every((click) => isAmount(click?.ms) && typeof (click.selector ?? "") === "string") &&
    (seed === undefined || (isAmount(seed) && Number.isSafeInteger(seed)));
  return isSound ? { source, language, host, routes, clicks, seed } : null;
}

/** No JavaScript begins with a tag. @param {string} source */
export const isPage = (source) => /^\s*<[!a-z]/i.test(source);

/** A name for a program that has none: its title, or its first words. @param {string} source */
export function nameFrom(source) {
  const head = source.slice(0, 2000);
  const text = isPage(head) ? head.replace(/<[^>]*>?/g, "\n") : head;
  const words = /<title>([^<]+)/i.exec(head)?.[1] ?? /[\p{L}\d].*/u.exec(text)?.[0] ?? "Untitled";
  const letters = [...words.trim()];
  return letters.length > 40 ? `${letters.slice(0, 39).join("")}…` : letters.join("");
}

/** Whether at least half of the lines of `original` are still in `source`. @type {(source: string, original: string) => boolean} */
export function resembles(source, original) {
  /** @param {string} text */
  const linesOf = (text) => text.match(/\w.*\w/g) ?? [];
  const [present, wanted] = [new Set(linesOf(source)), linesOf(original)];
  return 2 * wanted.filter((line) => present.has(line)).length >= wanted.length;
}
