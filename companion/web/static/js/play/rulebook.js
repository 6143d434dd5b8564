// The rules in words, as the house rules in force have them.

import { h } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { hasWords, t, word } from "../lib/words.js";

/** @import { Line } from "../lib/types.js" */

/** The switches that bear on each rule. @type {Record<string, string[]>} */
const BEARING = {
  L2: ["head_start"],
  L3: ["must_enter", "three_tries"],
  L4: ["third_six_ends_turn", "bonus_roll"],
  L6: ["safe_cells", "must_capture"],
  L7: ["share_cells", "pair_stops", "pair_stops_owner"],
  L9: ["no_goal_jumping"],
  L10: ["play_on"],
  B9: ["abilities"],
  B11: ["winner_waits"],
  B12: ["refresh_when_empty"],
  B14: ["refresh_when_empty"],
};

const FULL_GAME = 4;

/** The one switch that the rules' plain wording has on. */
const IN_THE_RULE = "share_cells";

/**
 * @param {(string | null | undefined)[]} numbers
 * @param {Line} [switches] By default those of the match on show.
 */
export function ruleTexts(numbers, switches = table?.match?.header.switches ?? {}) {
  const entry = (/** @type {string} */ rule) => h("li", {}, h("b", { class: "tag" }, rule), ruleText(rule, switches));
  return h("ul", { class: "list" }, [...new Set(numbers.flatMap((rule) => rule ?? []))].map(entry));
}

/**
 * A switch with a wording of its own, `rule.NUMBER.SWITCH.VALUE`, replaces the rule's. Any other that is on adds its
 * description.
 * @param {string} rule
 * @param {Line} switches
 */
function ruleText(rule, switches) {
  const bearing = (BEARING[rule] ?? []).filter((name) => applies(name, switches));
  const wording = (/** @type {string} */ name) => `rule.${rule}.${name}.${switches[name]}`;
  const added = bearing.filter((name) => switches[name] === true && !hasWords(wording(name)) && name !== IN_THE_RULE);
  const own = bearing.map(wording).findLast(hasWords) ?? `rule.${rule}`;
  return [own, ...added.map((name) => `switch.${name}.about`)].map((code) => t(code)).join(" ");
}

/** What a pair does is beside the point where there are none. @param {string} name @param {Line} switches */
function applies(name, switches) {
  return switches.share_cells !== false || !name.startsWith("pair_");
}

/** How many each player has. @param {Line} switches @returns {number} */
export function pawnsIn(switches) {
  return switches.pawns ?? FULL_GAME;
}

/**
 * The preset and each switch that is on: "Indian · Pairs: Cannot be captured · Safe cells · 2 pawns".
 * @param {Line} header
 */
export function inForce({ rules, switches }) {
  const on = Object.keys(switches).filter((name) => switches[name] === true && applies(name, switches));
  const label = (/** @type {string} */ name) =>
    t(`switch.${name}`) + (name === "share_cells" ? `: ${word("pair_stops", switches.pair_stops)}` : "");
  const [count, { minutes }] = [pawnsIn(switches), switches];
  const length = [count < FULL_GAME && t("page.length.pawns", { count }), minutes && t("history.minutes", { minutes })];
  return [word("preset", rules), ...on.map(label), ...length.filter(Boolean)].join(" · ");
}
