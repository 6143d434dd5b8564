// How long a match is to take.

import { api } from "../lib/api.js";
import { button, card, field, select, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { pawnsIn } from "../play/rulebook.js";
import { order } from "./plan.js";

/** @import { Plan } from "./plan.js" */
/** @import { Edit } from "./seats.js" */

/** By board and number of players, for one pawn and up. @typedef {Record<string, Record<number, number[]>>} UsualMinutes */

const LIMITS = [10, 15, 20, 30, 45, 60];

/** @param {Record<string, import("../lib/types.js").Board>} boards @returns {Promise<UsualMinutes>} */
export async function usualMinutes(boards) {
  const query = [...new Set(Object.values(boards).map(({ first_goal }) => `steps=${first_goal}`))].join("&");
  const bySteps = await api.get(`/api/games/ludo/minutes?${query}`);
  return Object.fromEntries(Object.entries(boards).map(([name, board]) => [name, bySteps[board.first_goal]]));
}

/** @param {Plan} plan @param {UsualMinutes | undefined} usual @param {Edit} edit */
export function lengthCard(plan, usual, edit) {
  const setAutoMove = (/** @type {boolean} */ on) => edit(() => (plan.autoMove = on));
  const minutes = usual?.[String(plan.board)][Math.max(2, order(plan).length)];
  return card(
    t("page.length"),
    minutes && pawnChoice(plan, minutes, edit),
    timeLimit(plan, edit),
    plan.game === "ludo" &&
      toggle(t("page.length.auto_move"), Boolean(plan.autoMove), setAutoMove, {
        hint: t("page.length.auto_move.about"),
      }),
  );
}

/** @param {Plan} plan @param {number[]} usual @param {Edit} edit */
function pawnChoice({ switches }, usual, edit) {
  const choice = (/** @type {number} */ minutes, /** @type {number} */ index) =>
    button(
      [
        h("b", {}, t("page.length.pawns", { count: index + 1 })),
        h("span", { class: "small muted" }, t("page.length.about", { minutes })),
      ],
      () => edit(() => (switches.pawns = index + 1)),
      { "aria-pressed": pawnsIn(switches) === index + 1 },
    );
  return h("div", { class: "lengths" }, usual.map(choice));
}

/** @param {Plan} plan @param {Edit} edit */
function timeLimit({ switches }, edit) {
  const chosen = switches.minutes ?? 0;
  /** @type {[string, string][]} */
  const options = [...new Set([0, ...LIMITS, chosen])].map((minutes) => [
    String(minutes),
    minutes ? t("history.minutes", { minutes }) : t("page.length.no_limit"),
  ]);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    edit(() => (switches.minutes = Number(target.value)));
  return field(
    t("page.length.limit"),
    select(options, { value: String(chosen), onchange }),
    chosen ? t("page.length.limit.about") : undefined,
  );
}
