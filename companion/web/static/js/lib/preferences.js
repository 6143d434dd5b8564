// What this browser remembers for itself. The table's own settings live on the server.

const DEFAULTS = { language: "", theme: "system", sound: "", voice: "", lens: "" };

/** @typedef {keyof typeof DEFAULTS} Preference */

/** Holds this visit's choices in a browser that refuses to store them. @type {Partial<Record<Preference, string>>} */
const chosen = {};

/** @param {Preference} name */
export function preference(name) {
  try {
    return chosen[name] ?? localStorage.getItem(name) ?? DEFAULTS[name];
  } catch {
    return DEFAULTS[name];
  }
}

/** @param {Preference} name @param {string} value */
export function prefer(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {
    // The choice lasts until the page is closed.
  }
  dispatchEvent(new Event(`preference:${name}`));
}
