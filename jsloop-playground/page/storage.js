// The browser's storage, which may be full or switched off.

const STORAGE_PREFIX = "jsloop.";

/** @typedef {"localStorage" | "sessionStorage"} Area The second is each tab's own. */

/** @param {string} key @param {Area} [area] */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(STORAGE_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets.
 * @param {Area} [area]
 * @returns Whether the browser took it.
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(STORAGE_PREFIX + key);
    else window[area].setItem(STORAGE_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** What follows `start`, in each stored key that begins with it. @param {string} start */
export function storedUnder(start) {
  const prefix = STORAGE_PREFIX + start;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}
