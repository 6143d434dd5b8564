// A ludo position: the pawns, and the last move counted out cell by cell.

import { svg } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { at, drawBoard, routeOf } from "./board.js";
import { distance } from "./geometry.js";
import { playerMark } from "./marks.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { LudoView, Move, Point } from "../lib/types.js" */

/** @typedef {{player: number, step: number, point: Point, size: number}} Pawn */

/** @param {LudoView} view @param {Props} [props] @param {Child} [overlay] */
export function drawLudo(view, props = {}, overlay = null) {
  const { players } = view.header;
  const colours = view.board.seats.map((_, seat) => players.find((player) => player.seat === seat)?.colour);
  const label = players.map(({ name }, player) =>
    t("page.ludo.pawns", { player: name, steps: view.pawns[player].join(", ") }),
  );
  return drawBoard(
    view.board,
    colours,
    { role: "img", "aria-label": label.join(" "), ...props },
    svg("g", {}, view.last_move && trail(view, view.last_move)),
    svg(
      "g",
      {},
      pawnsOf(view).map((pawn) => drawPawn(pawn, players[pawn.player].colour)),
    ),
    view.last_move && lastCount(view, view.last_move),
    overlay,
  );
}

/** @param {LudoView} view @param {number} player */
export function playersRoute(view, player) {
  return routeOf(view.board, view.header.players[player].seat);
}

/**
 * Where each pawn is drawn. Those that share a cell shrink and make room for each other.
 * @param {LudoView} view
 * @returns {Pawn[]}
 */
export function pawnsOf(view) {
  const pawns = view.pawns.flatMap((steps, player) => {
    const { yard } = view.board.seats[view.header.players[player].seat];
    const route = playersRoute(view, player);
    return steps.map((step, index) => ({ player, step, point: step ? route[step] : yard[index % yard.length] }));
  });
  return pawns.map((pawn) => {
    const together = pawns.filter(({ point }) => distance(point, pawn.point) < 0.1);
    if (together.length === 1) return { ...pawn, size: 1 };
    const angle = 2 * Math.PI * (together.indexOf(pawn) / together.length + 5 / 8);
    const [spread, size] = together.length === 2 ? [0.2, 0.78] : [0.29, 0.62];
    return {
      ...pawn,
      size,
      point: [pawn.point[0] + spread * Math.cos(angle), pawn.point[1] + spread * Math.sin(angle)],
    };
  });
}

/** @param {Pawn} pawn @param {string} colour */
function drawPawn({ player, step, point, size }, colour) {
  return svg(
    "g",
    { class: "pawn", "data-colour": colour, "data-key": `${player}:${step}`, transform: `${at(point)} scale(${size})` },
    svg("circle", { class: "shade", r: 47, cy: 6 }),
    svg("circle", { class: "rim", r: 45 }),
    svg("circle", { class: "body", r: 38 }),
    playerMark(player, colour, 23),
  );
}

/** @param {LudoView} view @param {Move} move */
function trail(view, { player, from, path }) {
  const route = playersRoute(view, player);
  const count = (/** @type {number} */ step, /** @type {number} */ index) =>
    svg("g", { class: "count", transform: at(route[step]) }, svg("circle", { r: 43 }), svg("text", {}, index + 1));
  return svg(
    "g",
    { "data-colour": view.header.players[player].colour, "data-key": `${player}:${from}:${path.length}` },
    from > 0 && svg("circle", { class: "left", r: 24, transform: at(route[from]) }),
    path.slice(0, -1).map(count),
  );
}

/**
 * The pawn covers the last cell, so its number sits on the pawn's shoulder.
 * @param {LudoView} view
 * @param {Move} move
 */
function lastCount(view, { player, from, to, path }) {
  const transform = `${at(playersRoute(view, player)[to])} translate(40 -40)`;
  const props = { class: "count last", "data-colour": view.header.players[player].colour, transform };
  return from > 0 && svg("g", props, svg("circle", { r: 28 }), svg("text", {}, path.length));
}
