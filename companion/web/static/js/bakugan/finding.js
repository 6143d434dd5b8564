// Finding one piece among many.

import { ATTRIBUTES } from "../draw/marks.js";
import { select } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { language, t, word } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Bakugan, Gate } from "../lib/types.js" */

/** @typedef {Partial<Bakugan & Gate> & {id?: number | string}} Findable */
/** @typedef {{search: string, order: string}} Wish */

/** A list of more than these gets a search box. */
export const AT_A_GLANCE = 6;

/** Pieces that are level go by name. @type {Record<string, (a: Findable, b: Findable) => number>} */
const ORDERS = {
  name: () => 0,
  g: (a, b) => power(b) - power(a),
  attribute: (a, b) => attributeRank(a) - attributeRank(b),
  newest: (a, b) => Number(b.id) - Number(a.id),
};

/** A gate card's is its largest bonus. @param {Findable} piece */
function power({ g, bonus = {} }) {
  return g ?? Math.max(0, ...Object.values(bonus));
}

/** @param {Findable} piece */
function attributeRank(piece) {
  return ATTRIBUTES.findIndex((one) => (piece.bonus ? piece.bonus[one] === power(piece) : one === piece.attribute));
}

/** Without capitals or accents. @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Those in whose name, owner, attribute or G each of the words stands. With no `order` they stay as they were given.
 * @template {Findable} P
 * @param {P[]} pieces
 * @param {Wish} wish
 */
export function found(pieces, { search, order }) {
  const words = plain(search).split(/\s+/);
  const byName = new Intl.Collator(language, { numeric: true }).compare;
  const fitting = pieces.filter(({ name, owner, attribute, g }) => {
    const facts = plain([name, owner, attribute, attribute && word("attribute", attribute), g].join(" "));
    return words.every((one) => facts.includes(one));
  });
  return order ? fitting.sort((a, b) => ORDERS[order]?.(a, b) || byName(a.name ?? "", b.name ?? "")) : fitting;
}

/**
 * The search box and the choice of order.
 * @param {Wish} wish
 * @param {(name: keyof Wish, value: string) => unknown} onchange
 */
export function wishControls(wish, onchange) {
  const bound = (/** @type {keyof Wish} */ name) => ({
    name,
    value: wish[name],
    "aria-label": t(`collection.${name}`),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => onchange(name, target.value),
  });
  /** @type {[string, string][]} */
  const orders = Object.keys(ORDERS).map((order) => [order, t(`collection.order.${order}`)]);
  return [
    h("input", { type: "search", placeholder: t("collection.search"), autocomplete: "off", ...bound("search") }),
    select(wish.order ? orders : [["", t("collection.order")], ...orders], bound("order")),
  ];
}

/**
 * A list for a dialog, which can be searched if it is long.
 * @template {Findable} P
 * @param {P[]} pieces The likeliest first.
 * @param {(piece: P) => Child} entry
 */
export function pieceList(pieces, entry) {
  const element = h("div", { class: "stack pieces" });
  const wish = { search: "", order: "" };

  function draw() {
    const shown = found(pieces, wish);
    const controls = wishControls(wish, (name, value) => {
      wish[name] = value;
      draw();
    });
    update(
      element,
      pieces.length > AT_A_GLANCE && h("div", { role: "search", "data-key": "wish" }, controls),
      h("div", { class: "stack" }, shown.map(entry)),
      wish.search && !shown.length && h("p", { class: "empty" }, t("collection.none_found")),
    );
  }

  draw();
  return { element, draw };
}
