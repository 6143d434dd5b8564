// The course of a replayed match: the race as a chart, and the rulings as a list.

import { colourOf, playerBadge } from "../draw/marks.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { say, t } from "../lib/words.js";
import { thrownByPage } from "../play/log.js";
import { lines } from "./charts.js";

/** @import { Point, View } from "../lib/types.js" */
/** @import { Frame } from "./types.js" */

const CARDS_TO_WIN = 3;
const HIGHLIGHTS = new Set([
  ...["match.won", "match.foul", "match.corrected", "match.position_set", "match.abandoned"],
  ...["match.drawn", "match.left", "match.finished", "match.time_up"],
  ...["ludo.captured", "ludo.home", "ludo.placed", "bakugan.card_taken"],
]);

/** Pawns home, or gate cards won. @param {View} view @param {number} player */
export function scoreOf(view, player) {
  if (view.game === "bakugan") return view.won[player];
  return view.pawns[player].filter((step) => step >= view.board.first_goal).length;
}

/** From 0 to 1. @param {View} view @param {number} player */
function progress(view, player) {
  if (view.game === "bakugan") return view.won[player] / CARDS_TO_WIN;
  const own = view.pawns[player];
  return own.reduce((sum, step) => sum + step) / own.length / view.board.last_step;
}

/** @param {View[]} views */
export function race(views) {
  const series = views[0].header.players.map((_, player) => ({
    colour: colourOf(views[0], player),
    points: views.map((view, step) => /** @type {Point} */ ([step, progress(view, player)])),
  }));
  return lines(series, { x: [0, views.length - 1], y: [0, 1] }, t("replay.race"));
}

/** @param {Frame} frame */
export function told({ line, events, fate }) {
  const struck = fate === "undone" || fate === "corrected" || fate === "refused";
  return [
    h(struck ? "s" : "span", {}, line ? events.map(say).join(" ") : t("replay.start")),
    thrownByPage(line),
    struck && [" ", h("span", { class: "tag" }, t(`replay.fate.${fate}`))],
  ];
}

/** @param {Frame} frame */
export function isFoul({ events }) {
  return events.some(({ code }) => code === "match.foul");
}

/** @param {Frame} frame */
function isHighlight({ line, events, fate }) {
  return !line || (fate !== "undone" && events.some(({ code, params }) => HIGHLIGHTS.has(code) || params?.sides));
}

/** @param {Frame[]} frames @param {View} view @param {boolean} everything @param {(step: number) => void} go */
export function rulings(frames, view, everything, go) {
  const entry = (/** @type {Frame} */ frame, /** @type {number} */ step) => {
    const who = frame.line?.player ?? frame.events[0]?.params?.who ?? null;
    const label = [
      h("span", { class: "muted small figure" }, step),
      who === null || !view.header.players[who] ? h("span") : playerBadge(who, colourOf(view, who)),
      h("span", {}, told(frame)),
    ];
    return h(
      "li",
      { "data-step": step },
      button(label, () => go(step), { class: ["quiet", isFoul(frame) && "danger"] }),
    );
  };
  return frames.flatMap((frame, step) => (everything || isHighlight(frame) ? [entry(frame, step)] : []));
}
