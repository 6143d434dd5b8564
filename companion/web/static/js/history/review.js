// A ludo match in hindsight: everybody's chances, and what dice and decisions did to them.

import { colourOf, playerBadge } from "../draw/marks.js";
import { button, card } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { signed, t } from "../lib/words.js";
import { lines, percent } from "./charts.js";

/** @import { Point, View } from "../lib/types.js" */

/** @typedef {{margin: number, line: number, move: [number, number], other: [number, number]}} Choice */
/**
 * @typedef {object} Performance
 * @property {number} start
 * @property {number} result
 * @property {number} dice
 * @property {number} decisions
 * @property {number} other
 * @property {number} choices
 * @property {number} chose_well
 * @property {{gain: number, line: number, value: number} | null} luckiest
 * @property {Choice | null} best
 * @property {Choice | null} worst
 */
/** @typedef {{chances: number[][], players: Performance[]}} Review */

/** @param {Review} review @param {View} view */
export function chancesChart({ chances }, view) {
  const series = view.header.players.map((_, player) => ({
    colour: colourOf(view, player),
    points: chances.map((all, step) => /** @type {Point} */ ([step, all[player]])),
  }));
  return lines(series, { x: [0, chances.length - 1], y: [0, 1] }, t("replay.chances"));
}

/** A change of chances, in points. @param {number} change */
function points(change) {
  return t("replay.points", { points: signed(Math.round(100 * change)) });
}

/**
 * @param {Review} review
 * @param {View} view
 * @param {{name: string}[]} players
 * @param {(step: number) => void} go
 */
export function luckAndSkill(review, view, players, go) {
  const parts = review.players.flatMap(({ dice, decisions, other }) => [dice, decisions, other]);
  const largest = Math.max(...parts.map(Math.abs), 0.01);

  /** @param {string} label @param {number} change */
  const part = (label, change) =>
    h(
      "li",
      {},
      h("span", { class: "caption" }, label),
      h("span", { class: "swing", style: { "--swing": change / largest } }),
      h("b", { class: "figure" }, points(change)),
    );

  /** @param {Performance} own @param {number} turn */
  const player = (own, turn) =>
    h(
      "section",
      { class: "stack", "data-colour": colourOf(view, turn) },
      h(
        "h3",
        { class: "entrant" },
        playerBadge(turn, colourOf(view, turn)),
        h("span", { class: "caption" }, players[turn].name),
        h("span", { class: "figure" }, `${percent(own.start, 1)} → ${percent(own.result, 1)}`),
      ),
      h(
        "ul",
        { class: "bars" },
        part(t("replay.dice"), own.dice),
        part(t("replay.decisions"), own.decisions),
        Math.round(100 * own.other) !== 0 && part(t("replay.other"), own.other),
      ),
      own.choices > 0 &&
        h("p", { class: "small" }, t("replay.chose_well", { part: own.chose_well, whole: own.choices })),
      moments(own, go),
    );

  return card(
    t("replay.luck"),
    h("p", { class: "muted small" }, t("replay.luck.about")),
    h("div", { class: "performances" }, review.players.map(player)),
  );
}

/** Each leads to the board as it was. @param {Performance} own @param {(step: number) => void} go */
function moments({ luckiest, best, worst }, go) {
  /** @param {string} title @param {number} change @param {string} text @param {number} step */
  const moment = (title, change, text, step) =>
    button(
      h(
        "span",
        { class: "stack tight" },
        h("b", {}, `${title}: ${points(change)}`),
        h("span", { class: "small" }, text),
      ),
      () => go(step),
      { class: "option" },
    );
  const named = (/** @type {Choice} */ { move, other }) => ({ made: moveName(move), instead: moveName(other) });
  // Frame N is the board before line N: a choice is shown while it is open, and a roll once it is made.
  return [
    luckiest && moment(t("replay.luckiest"), luckiest.gain, t("replay.luckiest.about", luckiest), luckiest.line + 1),
    best && moment(t("replay.best"), best.margin, t("replay.best.about", named(best)), best.line),
    worst && moment(t("replay.worst"), -worst.margin, t("replay.worst.about", named(worst)), worst.line),
  ];
}

/** @param {[number, number]} move */
function moveName([from, to]) {
  return from === 0 ? t("replay.move.enter") : t("replay.move.advance", { from, to });
}

/**
 * The two moves of the best or worst choice that is open at a step, for the board to show.
 * @param {Review} review
 * @param {number} step
 */
export function choiceAt({ players }, step) {
  const choices = players.flatMap(({ best, worst }, player) => [
    best && { player, line: best.line, better: best.move, worse: best.other },
    worst && { player, line: worst.line, better: worst.other, worse: worst.move },
  ]);
  return choices.find((choice) => choice?.line === step);
}
