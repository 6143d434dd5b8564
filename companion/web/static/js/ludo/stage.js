// The board in play: the moves that are open, taps and drags on pawns, and the last move's walk.

import { CELL, at, through } from "../draw/board.js";
import { drawChoice } from "../draw/choice.js";
import { nearest } from "../draw/geometry.js";
import { drawLudo, pawnsOf, playersRoute } from "../draw/ludo.js";
import { colourOf, playerBadge } from "../draw/marks.js";
import { svg } from "../lib/dom.js";
import { amended } from "../play/arranging.js";
import { draggable } from "../play/dragging.js";
import { LETTERS } from "../play/keys.js";

/** @import { Pawn } from "../draw/ludo.js" */
/** @import { Line, LudoView, Move, Point } from "../lib/types.js" */
/** @import { Scene } from "../play/scene.js" */

/** How far from a piece or a cell a finger may land, in cells. The middle of the next cell is out of reach. */
export const REACH = 0.8;
const STEP_MS = 260;

/** @param {Pick<Move, "player" | "from" | "to">} move @returns {Line} */
export function moveLine({ player, from, to }) {
  return { do: "move", player, from, to };
}

/** @param {Scene<LudoView>} scene */
export function stage(scene) {
  const { table, view } = scene;
  const { call } = table;
  const pawns = pawnsOf(view);
  const playing = view.status === "playing";
  const moves = playing ? view.moves : [];
  const touch = playing && {
    onclick: (/** @type {MouseEvent} */ event) => tap(scene, pawns, pointOf(event, event.currentTarget)),
    ...draggable((start) => lift(scene, pawns, start)),
  };
  const hints = moves.map((move, index) => {
    const pawn = pawns.findLast(({ player, step }) => player === move.player && step === move.from);
    return pawn && hint(view, move, pawn.point, LETTERS[index]);
  });
  /** @type {number[][]} */
  const shifts = call?.params?.shifts ?? [];
  const overlay = shifts.length ? shifts.map((shift) => difference(view, pawns, shift)) : hints;
  const advised = view.wanted ?? moves.find(({ best }) => best);
  const advice = advised && drawChoice(view, advised.player, [advised.from, advised.to], "better");
  return drawLudo(view, { ...touch }, svg("g", {}, advice, overlay));
}

/**
 * A tapped pawn moves, or says why it cannot. A tap on where a pawn would land moves it too, unless the player has
 * another there.
 * @param {Scene<LudoView>} scene
 * @param {Pawn[]} pawns
 * @param {Point} finger
 */
function tap({ view, act, refuse }, pawns, finger) {
  const route = playersRoute(view, view.turn);
  const own = pawns.filter(({ player }) => player === view.turn).map(({ point, step }) => ({ point, from: step }));
  const landings = view.moves
    .filter(({ to }) => !view.pawns[view.turn].includes(to))
    .map(({ from, to }) => ({ point: route[to], from }));
  const target = nearest([...own, ...landings], finger, REACH);
  const [move, stuck] = [view.moves.find(isFrom), view.stuck.find(isFrom)];
  if (move) act(moveLine(move));
  else if (stuck) refuse(stuck);

  /** @param {{from: number}} one */
  function isFrom({ from }) {
    return from === target?.from;
  }
}

/**
 * While a roll waits, a drag is a move, which the rules may refuse. At other times it corrects the log.
 * @param {Scene<LudoView>} scene
 * @param {Pawn[]} pawns
 * @param {PointerEvent} start
 */
function lift({ view, act }, pawns, start) {
  const board = start.currentTarget;
  const pawn = nearest(pawns, pointOf(start, board), REACH);
  if (!pawn) return;
  const { player, step: from } = pawn;

  /** @param {PointerEvent} end */
  function drop(end) {
    const yard = view.board.seats[view.header.players[player].seat].yard.map((point) => ({ point, step: 0 }));
    const cells = playersRoute(view, player).map((point, step) => ({ point, step }));
    const to = nearest([...yard, ...cells], pointOf(end, board), REACH)?.step ?? from;
    if (to === from) return;
    if (view.die !== null) return act(moveLine({ player, from, to }));
    const own = view.pawns[player].with(view.pawns[player].indexOf(from), to);
    act(amended(view, { pawns: view.pawns.with(player, own) }));
  }

  return { look: playerBadge(player, colourOf(view, player)), drop };
}

/**
 * A line from where the log has a pawn to where the camera sees it.
 * @param {LudoView} view
 * @param {Pawn[]} pawns
 * @param {number[]} shift
 */
function difference(view, pawns, [player, logged, seen]) {
  const route = playersRoute(view, player);
  const from = pawns.findLast((pawn) => pawn.player === player && pawn.step === logged)?.point ?? route[logged];
  return svg(
    "g",
    { class: "difference", "data-colour": colourOf(view, player) },
    svg("polyline", { points: through([from, route[seen]]) }),
    svg("circle", { class: "logged", r: 52, transform: at(from) }),
    svg("g", { transform: at(route[seen]) }, svg("circle", { class: "seen", r: 46 }), svg("text", {}, "?")),
  );
}

/** @param {LudoView} view @param {Move} move @param {Point} from @param {string} letter */
function hint(view, { player, to, path }, from, letter) {
  const route = playersRoute(view, player);
  return svg(
    "g",
    { class: "hint", "data-colour": colourOf(view, player) },
    svg("polyline", { points: through([from, ...path.map((step) => route[step])]) }),
    svg("circle", { class: "target", r: 45, transform: at(route[to]) }),
    pawnMarker(from, letter),
  );
}

/** Over a pawn that may move. @param {Point} point @param {string} letter */
export function pawnMarker(point, letter) {
  return svg(
    "g",
    { transform: at(point) },
    svg("circle", { class: "halo", r: 54 }),
    svg("circle", { class: "letter", r: 47 }),
    svg("text", {}, letter),
  );
}

/** @param {MouseEvent} event @param {EventTarget | null} board @returns {Point} */
export function pointOf({ clientX, clientY }, board) {
  const toBoard = /** @type {SVGSVGElement} */ (board).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return [x / CELL, y / CELL];
}

/**
 * The pawn hops from cell to cell as they are counted, and then any that it captured goes home.
 * @param {Element} root
 * @param {LudoView} view
 */
export function animate(root, view) {
  const [move, newest] = [view.last_move, view.recent[0]];
  if (!move || newest.line.do !== "move" || newest.index !== view.lines - 1) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;

  const pawn = (/** @type {number} */ player, /** @type {number} */ step) =>
    [...root.querySelectorAll(`.pawn[data-key="${player}:${step}"]`)].at(-1);
  /** @param {Point} point */
  const standing = ([x, y], size = 1) => ({
    transform: `translate(${x * CELL}px, ${y * CELL}px) scale(${size})`,
    easing: "ease-in-out",
  });

  const route = playersRoute(view, move.player);
  const duration = STEP_MS * move.path.length;
  // With no last keyframe, a pawn ends where it is drawn.
  const hops = [move.from, ...move.path.slice(0, -1)].map((step, index) => ({
    ...standing(route[step], 1.15),
    offset: index / move.path.length,
  }));
  pawn(move.player, move.to)?.animate(hops, duration);
  for (const [index, count] of root.querySelectorAll(".count").entries()) {
    count.animate({ opacity: [0, 1] }, { delay: STEP_MS * (index + 1), duration: 80, fill: "backwards" });
  }
  for (const { code, params } of newest.events) {
    if (code !== "ludo.captured") continue;
    pawn(params?.whom, 0)?.animate([{ ...standing(route[move.to]), offset: 0 }], {
      delay: duration,
      duration: 500,
      fill: "backwards",
    });
  }
}
