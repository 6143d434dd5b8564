// Shows the screen that the address names: #/history/42 is the screen "history" with the argument "42".
// A ?query is the screen's own business.

import { h } from "./lib/dom.js";
import { t } from "./lib/words.js";
import { SCREENS } from "./screens.js";

/**
 * A screen or a settings panel fills `root`. `signal` aborts when the viewer leaves.
 * @typedef {(root: HTMLElement, visit: {args: string[], signal: AbortSignal}) => any} Screen
 */

let visit = new AbortController();

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** The screen that the address names, and its arguments. */
export function route() {
  const [path = "", ...args] = location.hash.replace(/^#\/?|\?.*/g, "").split("/");
  return { screen: SCREENS.find((screen) => screen.path === path) ?? SCREENS[0], args: args.map(decodeURIComponent) };
}

export async function showScreen() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { screen, args } = route();
  const [module] = await Promise.all([screen.load(), ...[screen.css ?? []].flat().map(loadStyles)]);
  if (signal.aborted) return;
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.title = `${t(screen.title)} · Table Companion`;
  const root = h("div", { class: "page" });
  const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
  main.replaceChildren(root);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  await module.default(root, { args, signal });
}

/**
 * Loads css/NAME.css once.
 * @param {string} name
 */
function loadStyles(name) {
  const href = `/static/css/${name}.css`;
  if (!sheets.has(name)) {
    const load = (/** @type {(event: Event) => void} */ done) =>
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    sheets.set(name, new Promise(load));
  }
  return sheets.get(name);
}
