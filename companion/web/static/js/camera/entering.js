// Some boards differ only in the cell on which pawns enter, and not every print shows it.

import { button, notice } from "../lib/controls.js";
import { t } from "../lib/words.js";

/**
 * It stands in for the button that starts the match. Null if the camera is in no doubt.
 * @param {import("./sight.js").Sight} sight
 * @param {import("../start/plan.js").Offer} offer
 * @param {(board: string) => unknown} begin
 */
export function startCellQuestion({ board, rivals }, { boards = {} }, begin) {
  const [later, earlier] = [board, ...rivals]
    .filter((name) => boards[name])
    .sort((one, other) => boards[one].last_step - boards[other].last_step);
  if (!earlier) return null;
  return [
    notice("warn", t("camera.play.start")),
    button(t("camera.play.start.corner"), () => begin(earlier), { icon: "play", class: "primary" }),
    button(t("camera.play.start.second"), () => begin(later), { icon: "play", class: "primary" }),
  ];
}
