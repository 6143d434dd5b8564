// A move that was not made, or ought to have been, drawn over the board.

import { svg } from "../lib/dom.js";
import { at, through } from "./board.js";
import { playersRoute } from "./ludo.js";
import { colourOf } from "./marks.js";

/** @import { LudoView } from "../lib/types.js" */

/**
 * @param {LudoView} view
 * @param {number} player
 * @param {[number, number]} move
 * @param {"better" | "worse"} verdict
 */
export function drawChoice(view, player, [from, to], verdict) {
  const route = playersRoute(view, player);
  return svg(
    "g",
    { class: ["choice", verdict], "data-colour": colourOf(view, player) },
    svg("polyline", { points: through(route.slice(from, to + 1)) }),
    svg("circle", { class: "start", r: 56, transform: at(route[from]) }),
    svg(
      "g",
      { transform: at(route[to]) },
      svg("circle", { class: "end", r: 40 }),
      svg("path", { d: verdict === "better" ? "M-20 2l13 14L20-16" : "M-15-15l30 30m0-30l-30 30" }),
    ),
  );
}
