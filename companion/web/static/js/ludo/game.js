// Ludo on the table screen.

import { drawDie } from "../draw/die.js";
import { button, field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { arrange } from "../play/arranging.js";
import { LETTERS, keyed } from "../play/keys.js";
import { countAlong, countingPad, countingStage, mustCount } from "./counting.js";
import { animate, moveLine, stage } from "./stage.js";

/** @import { Board, LudoView, Match, Move } from "../lib/types.js" */
/** @import { Game, Scene } from "../play/scene.js" */

const FACES = [1, 2, 3, 4, 5, 6];

/** @type {Game<LudoView>} */
export const LUDO = {
  stage: (scene) => countingStage(scene) ?? stage(scene),
  animate,
  narrate: countAlong,
  standing,
  controls,
  otherRolls: (_, roll, correct) => dice((value) => correct({ value }), roll.value),
  arrange: arrangePawns,
};

/** @param {Scene<LudoView>} scene */
function controls(scene) {
  if (scene.view.die === null) return rollPad(scene);
  return mustCount(scene.view) ? countingPad(scene) : movePad(scene, scene.view.die);
}

/** @param {Scene<LudoView>} scene */
function rollPad({ view, act }) {
  const roll = (/** @type {number} */ value) => ({ do: "roll", player: view.turn, value });
  const throwDie = () => act({ ...roll(FACES[Math.floor(Math.random() * FACES.length)]), page_die: true });
  return [
    h(
      "div",
      { class: "asking" },
      h("h2", {}, t("page.ludo.which_roll")),
      keyed("T", t("page.ludo.throw"), throwDie, { icon: "die", class: "quiet" }),
    ),
    dice((value) => act(roll(value))),
  ];
}

/** @param {(value: number) => unknown} choose @param {number} [logged] */
function dice(choose, logged) {
  const face = (/** @type {number} */ value) =>
    button(drawDie(value), () => choose(value), {
      "aria-label": value,
      "aria-keyshortcuts": value,
      disabled: value === logged,
    });
  return h("div", { class: "dice" }, FACES.map(face));
}

/** @param {Scene<LudoView>} scene @param {number} die */
function movePad({ view, act }, die) {
  const choice = (/** @type {Move} */ move, /** @type {number} */ index) =>
    button([h("b", { class: "letter" }, LETTERS[index]), describe(view, move)], () => act(moveLine(move)), {
      class: ["option", move.best && "best"],
      "aria-keyshortcuts": view.moves.length === 1 ? "A Enter Space" : LETTERS[index],
    });
  return h(
    "div",
    { class: "moves", "data-colour": view.header.players[view.turn].colour },
    drawDie(die),
    h("div", {}, view.moves.map(choice)),
  );
}

/** @param {LudoView} view @param {Move} move */
function describe({ board }, { from, to, captures }) {
  if (captures?.length) return t("page.ludo.capture");
  if (from === 0) return t("page.ludo.enter");
  return from < board.first_goal && to >= board.first_goal
    ? t("page.ludo.finish")
    : t("page.ludo.advance", { from, to });
}

/**
 * How far along each pawn is, and the player's roll while it is the latest.
 * @param {Scene<LudoView>} scene
 * @param {number} player
 */
function standing({ view: { pawns, board, last_roll: roll } }, player) {
  const home = pawns[player].filter((step) => step >= board.first_goal).length;
  const bar = (/** @type {number} */ step) => h("i", { style: { "--along": Math.min(step / board.first_goal, 1) } });
  const label = t("page.ludo.in_goal", { count: home });
  return [
    roll?.player === player && roll.value !== null && drawDie(roll.value),
    h("div", { class: "progress", role: "img", "aria-label": label }, [...pawns[player]].reverse().map(bar)),
  ];
}

/** @param {Match} match */
function arrangePawns(match) {
  const view = /** @type {LudoView} */ (match.view);
  /** @type {[string, string][]} */
  const steps = view.board.seats[0].steps.map((_, step) => [String(step), stepName(view.board, step)]);
  return arrange(
    match,
    (player) =>
      view.pawns[player].map((step, index) =>
        field(
          t("page.ludo.pawn", { number: index + 1 }),
          select(steps, { name: `${player}:${index}`, value: String(step) }),
        ),
      ),
    (values) => ({
      pawns: view.pawns.map((own, player) => own.map((_, index) => Number(values[`${player}:${index}`]))),
    }),
  );
}

/** @param {Board} board @param {number} step */
function stepName(board, step) {
  if (step === 0) return t("page.ludo.yard");
  return step >= board.first_goal ? t("page.ludo.goal", { step }) : String(step);
}
