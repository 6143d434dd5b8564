// Charts. Each also gives its numbers as text, so none depends on colour or on sight.

import { button } from "../lib/controls.js";
import { h, svg } from "../lib/dom.js";
import { language, t } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Point } from "../lib/types.js" */

/** @param {number} part @param {number} whole */
export function percent(part, whole) {
  return (whole ? part / whole : 0).toLocaleString(language, { style: "percent" });
}

/** @param {number} part @param {number} whole */
export function share(part, whole) {
  return [h("b", {}, percent(part, whole)), h("span", { class: "muted small" }, t("stats.out_of", { part, whole }))];
}

/** @param {number} part @param {number} whole @param {string} [colour] */
export function meter(part, whole, colour) {
  return h("span", { class: "meter", "data-colour": colour, style: { "--share": whole ? part / whole : 0 } });
}

/** A row of a bar chart. @param {Child} label @param {Child} bar @param {Child} value @param {Child} [badge] */
export function barRow(label, bar, value, badge) {
  return h(
    "li",
    {},
    h("span", { class: "caption" }, badge, h("span", {}, label)),
    bar,
    h("span", { class: "figure" }, value),
  );
}

/** The first rows, and a button for the rest. @param {HTMLElement[]} rows @param {string} kind The list's class. */
export function shortList(rows, kind, shown = 8) {
  if (rows.length <= shown + 1) return h("ul", { class: kind }, rows);
  const more = (/** @type {MouseEvent} */ event) => {
    const self = /** @type {HTMLElement} */ (event.currentTarget);
    self.previousElementSibling?.append(...rows.slice(shown));
    self.remove();
  };
  return [h("ul", { class: kind }, rows.slice(0, shown)), button(t("stats.show_all"), more, { class: "quiet" })];
}

/**
 * Lines that fill their box, whatever its shape.
 * @param {{colour: string, points: Point[]}[]} series
 * @param {{x: Point, y: Point}} ranges From the left to the right, and from the bottom to the top.
 * @param {string} label
 */
export function lines(series, { x, y }, label) {
  const place = (/** @type {Point} */ point) =>
    [(point[0] - x[0]) / (x[1] - x[0] || 1), (y[1] - point[1]) / (y[1] - y[0] || 1)].map((share) =>
      (1000 * share).toFixed(1),
    );
  return svg(
    "svg",
    { class: "lines", viewBox: "0 0 1000 1000", preserveAspectRatio: "none", role: "img", "aria-label": label },
    series.map(({ colour, points }) => svg("polyline", { "data-colour": colour, points: points.map(place).join(" ") })),
  );
}
