// A battle: each side's sum and, once the card is turned over, who won.

import { h, svg } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { signed, t } from "../lib/words.js";
import { drawBall } from "./field.js";
import { colourOf } from "./marks.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { BakuganView, Side } from "../lib/types.js" */

/**
 * @param {BakuganView} view
 * @param {Side[]} sides
 * @param {number} [winner]
 * @param {(side: Side) => Child} [action] A button for each side.
 */
export function drawArena(view, sides, winner, action) {
  const [first, second] = sides.map((side) => fighter(view, side, winner, action?.(side)));
  const versus = h("span", { class: "versus" }, t("page.battle.versus"));
  const state = winner === undefined ? "open" : "decided";
  return h("div", { class: ["arena", state], "data-key": state }, first, versus, second);
}

/** @param {BakuganView} view @param {Side} side @param {number} [winner] @param {Child} [action] */
function fighter(view, side, winner, action) {
  const decided = winner !== undefined;
  const colour = colourOf(view, side.player);
  const term = (/** @type {string} */ label, /** @type {Child} */ value, kind = "") =>
    h("div", { class: kind }, h("dt", { class: "named" }, label), h("dd", {}, value));
  return h(
    "div",
    { class: ["fighter", decided && (side.player === winner ? "won" : "lost")], "data-colour": colour },
    svg(
      "svg",
      { class: "portrait", viewBox: "-35 -35 70 70", "aria-hidden": true },
      drawBall(side.player, colour, side.attribute),
    ),
    h(
      "b",
      { class: "name" },
      side.player === winner && icon("trophy"),
      h("span", { class: "named" }, view.header.players[side.player].name),
    ),
    (!decided || side.total !== null) &&
      h(
        "dl",
        {},
        term(side.name ?? t("page.bakugan"), side.g === null ? "?" : `${side.g} G`),
        term(t("page.gate_card"), decided ? signed(side.bonus) : "?", "gate"),
        side.boosts.map(({ name, g }) => term(name ?? t("page.battle.boost"), signed(g))),
        term(t("page.battle.total"), decided ? side.total : "?", "total"),
      ),
    action,
  );
}
