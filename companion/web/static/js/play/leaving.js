// A player goes to bed, and the others play on.

import { colourOf, playerBadge } from "../draw/marks.js";
import { button } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { latest, send } from "./acting.js";

/** @param {import("../lib/types.js").Match} match */
export function askWhoLeaves(match) {
  const { view } = match;
  return dialog(t("page.leave.who"), (close) => {
    const choice = (/** @type {{name?: string}} */ { name }, /** @type {number} */ player) =>
      ![...view.places, ...view.left].includes(player) &&
      button(
        [playerBadge(player, colourOf(view, player)), name],
        () => send(latest(match), { do: "retire", player }).then(close),
        { class: "option" },
      );
    return [h("p", { class: "muted" }, t("rule.L12")), h("div", { class: "stack" }, view.header.players.map(choice))];
  });
}
