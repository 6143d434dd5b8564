// Learning to count: the child finds the landing cell unaided, and then the page counts the way aloud.

import { CELL, at } from "../draw/board.js";
import { drawDie } from "../draw/die.js";
import { degreesTo, nearest } from "../draw/geometry.js";
import { drawLudo, pawnsOf, playersRoute } from "../draw/ludo.js";
import { colourOf } from "../draw/marks.js";
import { button, iconButton } from "../lib/controls.js";
import { h, svg } from "../lib/dom.js";
import { announce } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { LETTERS } from "../play/keys.js";
import { isLearning, isSlip } from "../play/learning.js";
import { REACH, moveLine, pawnMarker, pointOf } from "./stage.js";

/** @import { LudoView, Move, Point } from "../lib/types.js" */
/** @import { Scene } from "../play/scene.js" */

/**
 * A move to count through. A slip has the cell that the pawn was put on by `mistake`.
 * @typedef {{player: number, from: number, path: number[], mistake?: number}} Lesson
 */

const BEAT_MS = 750;
/** How many cells ahead of the pawn are in view. It is the same for every roll, so that it gives nothing away. */
const AHEAD = 8;
/** In cells. */
const NARROWEST_VIEW = 7;

/** A pawn's way out of the yard is nothing to count. @param {LudoView} view */
export function mustCount(view) {
  return view.status === "playing" && isLearning(view) && view.moves.some(({ from }) => from > 0);
}

/** What the newest line gives to count through. @param {LudoView} view @returns {Lesson | undefined} */
function lessonIn(view) {
  const [newest, move] = [view.recent[0], view.last_move];
  if (newest?.index !== view.lines - 1) return;
  const { who, path, to } = newest.events.find(isSlip)?.params ?? {};
  if (path) return { player: who, from: path[0] - 1, path, mistake: to };
  if (newest.line.do === "move" && move && move.from > 0 && isLearning(view, move.player)) return move;
}

/** The only pawn that can move, the one that was tapped, or the one that slipped. @param {Scene<LudoView>} scene */
function chosenMove({ view, draft }) {
  const step = "pawn" in draft ? draft.pawn : lessonIn(view)?.from;
  return view.moves.length === 1 ? view.moves[0] : view.moves.find(({ from }) => from === step);
}

/** @param {Scene<LudoView>} scene @param {Move} move */
function pick({ act, choose }, move) {
  if (move.from > 0) choose({ pawn: move.from, hops: 0, counted: undefined });
  else act(moveLine(move));
}

/** @param {Scene<LudoView>} scene @param {Move} move @param {number} to */
function land({ act }, move, to) {
  act({ ...moveLine({ ...move, to }), do: to === move.to ? "move" : "slip" });
}

/** The steps that a finger may choose between. @param {LudoView} view @param {number} from */
function stepsAhead({ board }, from) {
  return Array.from({ length: Math.min(AHEAD, board.last_step - from) }, (_, index) => from + index + 1);
}

/**
 * The board while a learner is to move or is being counted with; nothing at other times, or while the camera asks where
 * the pawns are.
 * @param {Scene<LudoView>} scene
 */
export function countingStage(scene) {
  const { table, view, draft } = scene;
  const lesson = draft.counted === undefined ? undefined : lessonIn(view);
  const counting = mustCount(view);
  if ((!lesson && !counting) || table.call?.params?.shifts) return;

  const chosen = counting ? chosenMove(scene) : undefined;
  const { player, from } = lesson ?? chosen ?? { player: view.turn };
  const route = playersRoute(view, player);
  const pawns = pawnsOf(view);
  const marker = (/** @type {Move} */ move) => {
    const pawn = pawns.findLast((one) => one.player === player && one.step === move.from);
    return pawn && pawnMarker(pawn.point, LETTERS[view.moves.indexOf(move)]);
  };
  const number = (/** @type {number} */ step, /** @type {number} */ index) =>
    svg(
      "g",
      { class: "count aloud", transform: at(route[step]) },
      svg("circle", { r: 45 }),
      svg("text", {}, index + 1),
    );
  const overlay = svg(
    "g",
    { class: "hint", "data-colour": colourOf(view, player) },
    counting && !chosen && view.moves.map(marker),
    chosen && pointer(route, chosen.from),
    chosen &&
      draft.hops > 0 &&
      svg("circle", { class: "target", r: 45, transform: at(route[chosen.from + draft.hops]) }),
    lesson?.mistake !== undefined &&
      lesson.mistake < route.length &&
      svg("circle", { class: "mistake", r: 45, transform: at(route[lesson.mistake]) }),
    lesson?.path.slice(0, draft.counted).map(number),
  );
  const props = {
    ...(from !== undefined && { viewBox: closeUp([from, ...stepsAhead(view, from)].map((step) => route[step])) }),
    onclick: counting && ((/** @type {MouseEvent} */ event) => tap(scene, chosen, pointOf(event, event.currentTarget))),
  };
  return drawLudo({ ...view, last_move: null }, props, overlay);
}

/** A ring round the pawn, with a nose that shows which way to count. @param {Point[]} route @param {number} step */
function pointer(route, step) {
  return svg(
    "g",
    { transform: `${at(route[step])} rotate(${degreesTo(route[step], route[step + 1])})` },
    svg("circle", { class: "ring", r: 52 }),
    svg("path", { class: "nose", d: "M48-20 72 0 48 20z" }),
  );
}

/** On a phone the whole board's cells are too small for a child's finger. @param {Point[]} cells */
function closeUp(cells) {
  const ranges = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...cells.map((cell) => cell[axis]))));
  const side = Math.max(NARROWEST_VIEW, ...ranges.map(([least, most]) => most - least + 1.6));
  const corner = ranges.map(([least, most]) => (least + most - side) / 2);
  return [...corner, side, side].map((length) => Math.round(length * CELL)).join(" ");
}

/**
 * A tap on the chosen pawn lets go of it, and one on another pawn chooses that, unless the chosen one lands there.
 * @param {Scene<LudoView>} scene
 * @param {Move | undefined} chosen
 * @param {Point} finger
 */
function tap(scene, chosen, finger) {
  const { view, choose, refuse } = scene;
  const route = playersRoute(view, view.turn);
  const own = pawnsOf(view).filter(({ player }) => player === view.turn);
  const cells = chosen ? stepsAhead(view, chosen.from).map((step) => ({ point: route[step], step })) : [];
  const step = nearest([...own, ...cells], finger, REACH)?.step;
  const [move, stuck] = [view.moves.find(({ from }) => from === step), view.stuck.find(({ from }) => from === step)];
  if (chosen && step === chosen.from) choose({ pawn: null, counted: undefined });
  else if (move && step !== chosen?.to) pick(scene, move);
  else if (chosen && step !== undefined && cells.some((cell) => cell.step === step)) land(scene, chosen, step);
  else refuse(stuck ?? { code: chosen ? "page.count.which_cell" : "page.count.which_pawn" });
}

/**
 * The die to count, the pawns to choose from, and a way to hop along for those who do not tap the board.
 * @param {Scene<LudoView>} scene
 */
export function countingPad(scene) {
  const { view, draft, choose } = scene;
  const [chosen, hops] = [chosenMove(scene), draft.hops ?? 0];
  const pawn = (/** @type {Move} */ move, /** @type {number} */ index) =>
    button(h("b", { class: "letter" }, LETTERS[index]), () => pick(scene, move), {
      class: "square",
      "aria-pressed": move === chosen,
      "aria-keyshortcuts": LETTERS[index],
    });
  const hop = (/** @type {number} */ to) => {
    choose({ hops: to, counted: undefined });
    announce(String(to));
  };
  const farthest = chosen ? stepsAhead(view, chosen.from).length : 0;
  return h(
    "div",
    { class: "moves counting", "data-colour": colourOf(view, view.turn) },
    h("span", { role: "img", "aria-label": view.die }, drawDie(Number(view.die))),
    h(
      "div",
      {},
      view.moves.length > 1 && h("div", {}, view.moves.map(pawn)),
      h(
        "div",
        {},
        iconButton("back", t("page.count.back"), () => hop(hops - 1), {
          class: "square",
          disabled: !hops,
          "aria-keyshortcuts": "ArrowLeft",
        }),
        iconButton("forward", t("page.count.hop"), () => hop(hops + 1), {
          class: "square",
          disabled: hops >= farthest,
          "aria-keyshortcuts": "ArrowRight",
        }),
        iconButton("check", t("page.count.here"), () => chosen && land(scene, chosen, chosen.from + hops), {
          class: "square primary",
          disabled: !hops,
          "aria-keyshortcuts": "Enter Space",
        }),
      ),
    ),
  );
}

/**
 * Counts through the newest line, if it is a learner's move or slip, and tells the news before or after. It stops when
 * anything else happens.
 * @param {LudoView} view
 * @param {import("../play/scene.js").Narrator} narrator
 */
export function countAlong(view, { news, choose, draft }) {
  const lesson = lessonIn(view);
  return lesson && run(lesson);

  /** @param {Lesson} lesson */
  async function run({ path, mistake }) {
    const slipped = mistake !== undefined;
    const beat = (/** @type {unknown} */ speech) =>
      Promise.all([speech, new Promise((done) => setTimeout(done, BEAT_MS))]);
    choose({ counted: 0 });
    if (slipped) await beat(news());
    for (let counted = 0; counted < path.length; counted++) {
      if (draft()?.counted !== counted) return;
      choose({ counted: counted + 1 });
      await beat(announce(String(counted + 1)));
    }
    if (draft()?.counted !== path.length) return;
    if (slipped) return announce(t("page.count.which_cell"));
    choose({ counted: undefined });
    return news(t("page.count.right"));
  }
}
