// The latest rulings, each of which can be opened and put right.

import { colourOf, playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { table, withDemoNames } from "../lib/live.js";
import { say, t } from "../lib/words.js";
import { latest, send } from "./acting.js";
import { pictures, reportButton } from "./evidence.js";
import { ruleTexts } from "./rulebook.js";

/** @import { Line, Match, Step } from "../lib/types.js" */
/** @import { Game } from "./scene.js" */

/** @param {Match} match @param {Game<any>} game */
export async function showWholeLog(match, game) {
  /** @type {Step[]} */
  const steps = await api.get(`/api/matches/${encodeURIComponent(match.id)}/steps`);
  await dialog(t("page.log"), (close) => [
    reportButton(close),
    log(match, game, withDemoNames(steps).reverse(), close),
  ]);
}

/**
 * @param {Match} match
 * @param {Game<any>} game
 * @param {Step[]} steps The latest first.
 * @param {() => void} [leave] Closes the dialog that the log is in.
 */
export function log(match, game, steps, leave) {
  const { view } = match;
  if (!steps.length) return h("p", { class: "muted" }, t("page.log.empty"));
  const entry = (/** @type {Step} */ step) => {
    const who = step.line.player ?? step.events[0]?.params?.who ?? null;
    const open = () => {
      leave?.();
      return review(match, game, step);
    };
    const label = [
      who !== null && playerBadge(who, colourOf(view, who)),
      h("span", {}, step.events.map(say).join(" "), thrownByPage(step.line)),
      evidenceOf(match, step) && icon("camera"),
    ];
    return h("li", {}, button(label, open, { class: "quiet" }));
  };
  return h("ol", { class: "log" }, steps.map(entry));
}

/** The mark of a roll that no real die made. @param {Line | null} line */
export function thrownByPage(line) {
  return line?.page_die === true && [" ", h("span", { class: "tag" }, t("page.ludo.page_die"))];
}

/** The times of a foul's two pictures, which never leave the host. @param {Match} match @param {Step} step */
function evidenceOf(match, { index, line }) {
  return table?.host && line.do === "foul" ? match.evidence[index] : undefined;
}

/** @param {Match} match @param {Game<any>} game @param {Step} step */
function review(match, game, step) {
  const { index, line, events } = step;
  const evidence = evidenceOf(match, step);
  return dialog(events.map(say).join(" "), (close) => {
    const rewrite = (/** @type {Line} */ action) => {
      close();
      return send(latest(match), { ...action, line: index });
    };
    const correct = (/** @type {Line} */ change) =>
      rewrite({ do: "correct", with: { ...line, ...change, source: "tap" } });
    return [
      evidence && pictures(evidence),
      ruleTexts(events.map(({ rule }) => rule)),
      line.do === "roll" && [h("h3", {}, t("page.log.really")), game.otherRolls(match.view, line, correct)],
      h(
        "div",
        { class: "row end" },
        button(t("page.log.strike"), () => rewrite({ do: "correct", with: null }), { icon: "close" }),
        button(t("page.log.rewind"), () => rewrite({ do: "undo" }), { icon: "undo" }),
      ),
      line.source !== "tap" && reportButton(close),
    ];
  });
}
