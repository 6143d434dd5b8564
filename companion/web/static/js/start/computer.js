// The computer in New match: as a player, and as a giver of hints.

import { select, toggle } from "../lib/controls.js";
import { t } from "../lib/words.js";
import { STRENGTHS, nameAt, sameName } from "./plan.js";

/** @import { Plan, Seat } from "./plan.js" */
/** @import { Edit } from "./seats.js" */

const LEARNER = "learning";

/** Who plays a ludo seat. @param {Plan} plan @param {Seat} seat @param {number} place @param {Edit} edit */
export function playedBy(plan, seat, place, edit) {
  /** @type {[string, string][]} */
  const computers = STRENGTHS.map((strength) => [strength, t(`page.computer.strength.${strength}`)]);
  return select([["", t("page.computer.person")], [LEARNER, t("page.start.learner")], ...computers], {
    class: "played-by",
    value: seat.computer ?? (seat.learning ? LEARNER : ""),
    "aria-label": t("page.computer.played_by", { player: nameAt(plan, place) }),
    onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => edit(() => handOver(plan, seat, target.value)),
  });
}

/**
 * The computer does not play under a person's name, nor a person under its.
 * @param {Plan} plan
 * @param {Seat} seat
 * @param {string} choice
 */
function handOver(plan, seat, choice) {
  const computer = STRENGTHS.find((strength) => strength === choice);
  if (!computer !== !seat.computer) Object.assign(seat, { id: undefined, name: computer ? freeName(plan) : "" });
  Object.assign(seat, { computer, learning: choice === LEARNER });
}

/** @param {Plan} plan */
function freeName({ seats }) {
  const name = t("page.computer.name");
  const names = [name, ...seats.map((_, index) => `${name} ${index + 2}`)];
  return names.find((one) => !seats.some((seat) => seat && sameName(seat.name, one)));
}

/** @param {Plan} plan @param {Edit} edit */
export function hintsToggle(plan, edit) {
  const set = (/** @type {boolean} */ on) => edit(() => (plan.hints = on));
  return toggle(t("page.hints"), Boolean(plan.hints), set, { hint: t("page.hints.about") });
}
