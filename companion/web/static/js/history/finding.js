// Finding a piece in a long collection.

import { h } from "../lib/dom.js";
import { t, word } from "../lib/words.js";

/** @typedef {{name?: string | null, owner?: string | null, attribute?: string | null, g?: number | null}} Findable */

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Those in whose name, owner, attribute or G each of the words stands.
 * @template {Findable} P
 * @param {P[]} pieces
 * @param {string} text
 */
export function found(pieces, text) {
  const words = plain(text).split(/\s+/);
  return pieces.filter(({ name, owner, attribute, g }) => {
    const facts = plain([name, owner, attribute, attribute && word("attribute", attribute), g].join(" "));
    return words.every((one) => facts.includes(one));
  });
}

/** @param {string} text @param {(text: string) => unknown} onsearch */
export function searchBox(text, onsearch) {
  return h("input", {
    type: "search",
    name: "search",
    value: text,
    placeholder: t("collection.search"),
    "aria-label": t("collection.search"),
    autocomplete: "off",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => onsearch(target.value),
  });
}
