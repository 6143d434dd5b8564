// The large sentence, and the rules behind it.

import { colourOf, playerBadge } from "../draw/marks.js";
import { button, link } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, t } from "../lib/words.js";
import { ruleTexts } from "./rulebook.js";

/** @import { View } from "../lib/types.js" */
/** @import { Ruling } from "./telling.js" */

const SCALES = [1, 0.9, 0.8, 0.7, 0.6];

/** By tone. @type {Record<string, import("../lib/icons.js").IconName>} */
const EMBLEMS = {
  battle: "card",
  foul: "warning",
  slip: "undo",
  question: "question",
  paused: "pause",
  abandoned: "flag",
  over: "trophy",
};

/** @param {View} view @param {Ruling} ruling */
export function headline(view, { before, next, tone }) {
  const who = next.params?.who ?? view.turn;
  const rules = [...before, next].flatMap(({ rule }) => rule ?? []);
  // Rule 0 of each game only says that players take turns.
  const main = before.findLast(({ rule }) => rule && !/^.0$/.test(rule))?.rule ?? rules.at(-1);
  return h(
    "section",
    { class: ["headline", tone], "data-colour": colourOf(view, who) },
    h(
      "div",
      { class: "emblem" },
      tone in EMBLEMS ? icon(EMBLEMS[tone]) : playerBadge(who, colourOf(view, who)),
      timeLeft(view),
    ),
    h(
      "h1",
      { "aria-live": "polite", "aria-atomic": true },
      h("span", { class: "before" }, before.map(say).join(" ")),
      " ",
      h("span", { class: "next" }, say(next)),
    ),
    main &&
      button([icon("question"), main], () => explain(view.game, [main, ...rules]), {
        class: "rule",
        "aria-label": t("page.rule", { number: main }),
      }),
  );
}

/** As of the last action, which is near enough for whole minutes. @param {View} view */
function timeLeft({ clock, status }) {
  if (!clock || status === "over") return null;
  const minutes = Math.ceil(clock.seconds_left / 60);
  const label = minutes ? t("page.time_left", { minutes }) : t("match.last_round");
  return h(
    "span",
    { class: "time-left", role: "timer", "aria-label": label, title: label },
    minutes ? t("history.minutes", { minutes }) : icon("flag"),
  );
}

/**
 * A long sentence gets smaller type, so that the board need not move.
 * @param {HTMLElement} root
 */
export function fitHeadline(root) {
  const box = root.querySelector("section.headline");
  if (!(box instanceof HTMLElement)) return;
  const room = Math.ceil(parseFloat(getComputedStyle(box).minHeight));
  for (const scale of SCALES) {
    box.style.setProperty("--scale", String(scale));
    if (box.offsetHeight <= room) return;
  }
}

/** @param {string} game @param {string[]} rules */
function explain(game, rules) {
  dialog(t("page.why"), () => [
    ruleTexts(rules),
    h("div", { class: "row end" }, link(t("page.rules.all"), `#/rules/${game}`, { icon: "list" })),
  ]);
}
