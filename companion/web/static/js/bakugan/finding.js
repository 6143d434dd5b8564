// Finding one piece among many.

import { select } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { language, t, word } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Bakugan, Gate } from "../lib/types.js" */

/** @typedef {Partial<Bakugan & Gate>} Facts */

/** A list of more than these gets a search box. */
export const AT_A_GLANCE = 6;

/** @type {Record<string, (a: Facts, b: Facts) => number>} */
const ORDERS = {
  given: () => 0,
  name: (a, b) => alphabetically(a.name, b.name),
  attribute: (a, b) => alphabetically(attributeOf(a), attributeOf(b)),
  g: (a, b) => strength(b) - strength(a),
};

/** @param {() => unknown} onchange Draws the list again. */
export function pieceFinder(onchange) {
  const wish = { text: "", order: "given" };
  const bound = (/** @type {keyof typeof wish} */ name) => ({
    value: wish[name],
    oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
      wish[name] = target.value;
      onchange();
    },
  });

  /** @param {Facts[]} pieces */
  function controls(pieces) {
    if (pieces.length <= AT_A_GLANCE && !wish.text) return null;
    const search = t("page.find.search");
    return h(
      "div",
      { class: "finder", role: "search" },
      h("input", { type: "search", placeholder: search, "aria-label": search, ...bound("text") }),
      select(
        Object.keys(ORDERS).map((order) => [order, t(`page.find.by.${order}`)]),
        { "aria-label": t("page.find.order"), ...bound("order") },
      ),
    );
  }

  /**
   * Those with every word that was typed in their name, owner, attribute or G.
   * @template {Facts} P
   * @param {P[]} pieces
   */
  function found(pieces) {
    const words = plain(wish.text).split(" ");
    const fits = (/** @type {P} */ piece) => {
      const text = plain([piece.name, piece.owner, piece.attribute, attributeOf(piece), piece.g].join(" "));
      return words.every((one) => text.includes(one));
    };
    return pieces.filter(fits).sort(ORDERS[wish.order]);
  }

  return { controls, found };
}

/**
 * A list with its search box, for a dialog.
 * @template {Facts} P
 * @param {P[]} pieces
 * @param {(piece: P) => Child} entry
 */
export function pieceList(pieces, entry) {
  const element = h("div", { class: "stack pieces" });
  const finder = pieceFinder(draw);

  function draw() {
    const shown = finder.found(pieces);
    const none = pieces.length > 0 && !shown.length && h("p", { class: "empty" }, t("page.find.none"));
    update(element, finder.controls(pieces), h("div", { class: "stack" }, shown.map(entry), none));
  }

  draw();
  return { element, draw };
}

/** Without capitals or accents. @param {string} text */
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}

/** @param {string} [a] @param {string} [b] */
function alphabetically(a, b) {
  return (a ?? "").localeCompare(b ?? "", language, { numeric: true });
}

/** A gate card counts as of the attribute that it favours most. @param {Facts} piece */
function attributeOf(piece) {
  const attribute =
    piece.attribute ?? Object.keys(piece.bonus ?? {}).find((one) => piece.bonus?.[one] === strength(piece));
  return attribute ? word("attribute", attribute) : "";
}

/** @param {Facts} piece */
function strength({ g, bonus = {} }) {
  return g ?? Math.max(0, ...Object.values(bonus));
}
