// The camera at a Bakugan match: the cards that it has found, drawn over its picture.

import { api } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @import { Point, Table } from "../lib/types.js" */

/** In the picture's pixels. @typedef {{size: Point, cards: Point[][]}} Field */

/** @param {Table | null} table */
export function watchesBakugan(table) {
  const view = table?.match?.view;
  return view?.game === "bakugan" && ["playing", "paused"].includes(view.status);
}

/** Null while there is no picture. @returns {Promise<Field | null>} */
export function fetchField() {
  return api.get("/api/camera/field").catch(() => null);
}

/** @param {Field} field */
export function cardOutlines({ size, cards }) {
  return svg(
    "svg",
    { viewBox: `0 0 ${size[0]} ${size[1]}`, "aria-hidden": true },
    cards.map((corners) => svg("polygon", { points: corners.join(" ") })),
  );
}

/** @param {Field} field @param {string} src */
export function fieldView(field, src) {
  const style = { "--shape": field.size[0] / field.size[1] };
  return h("div", { class: "viewfinder", style }, h("img", { src, alt: t("camera.view") }), cardOutlines(field));
}

export function fieldAdvice() {
  return [h("p", {}, t("field.aim")), h("p", { class: "muted" }, t("field.untried"))];
}
