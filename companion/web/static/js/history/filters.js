// A screen's filters live in its address, so that Back and a reload lead to the same list.

/**
 * @template {Record<string, string>} F
 * @param {F} defaults
 * @returns {F}
 */
export function filtersInAddress(defaults) {
  const given = new URLSearchParams(location.hash.split("?")[1]);
  const filters = Object.entries(defaults).map(([name, value]) => [name, given.get(name) ?? value]);
  return Object.fromEntries(filters);
}

/** Where each screen was last left. @type {Record<string, string>} */
const addresses = {};

/** @param {string} screen @param {Record<string, string>} filters */
export function keepInAddress(screen, filters) {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  addresses[screen] = `#/${screen}${query && "?"}${query}`;
  // An answer may come after the viewer has moved on.
  if (location.hash.startsWith(`#/${screen}`)) history.replaceState(history.state, "", addresses[screen]);
}

/** For a link back to a screen as it was left. @param {string} screen */
export function addressOf(screen) {
  return addresses[screen] ?? `#/${screen}`;
}
