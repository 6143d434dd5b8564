// An empty ludo board, drawn from its geometry alone.

import { svg } from "../lib/dom.js";
import { degreesTo, distance } from "./geometry.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Board, Point } from "../lib/types.js" */

/** A cell's width in the drawing. Browsers set tiny type badly, so it is not 1. */
export const CELL = 100;
const STAR = "M0-24 6-8 23-7 10 3 14 19 0 10-14 19-10 3-23-7-6-8z";

/** @param {Point} point */
export function at([x, y]) {
  return `translate(${Math.round(x * CELL)} ${Math.round(y * CELL)})`;
}

/** @param {Point[]} points */
export function through(points) {
  return points.map(([x, y]) => `${Math.round(x * CELL)},${Math.round(y * CELL)}`).join(" ");
}

/**
 * Where each of a seat's steps is drawn. In a shared goal that is the part facing the lane.
 * @param {Board} board
 * @param {number} seat
 * @returns {Point[]}
 */
export function routeOf(board, seat) {
  const { steps } = board.seats[seat];
  if (!hasCentre(board)) return steps;
  const [x, y] = steps[board.first_goal - 1];
  const scale = (0.6 * centreRadius(board)) / Math.hypot(x, y);
  return [...steps.slice(0, -1), [x * scale, y * scale]];
}

/**
 * @param {Board} board
 * @param {(string | undefined)[]} colours By seat; an empty seat is drawn grey.
 * @param {Props} props
 * @param {Child[]} pieces
 */
export function drawBoard(board, colours, props, ...pieces) {
  const [yards, cells] = [
    board.seats.flatMap(({ steps }) => steps[0]),
    board.seats.flatMap(({ steps }) => steps.slice(1)),
  ];
  const reach = Math.max(
    ...cells.flat().map((along) => Math.abs(along) + 0.8),
    ...yards.map((along) => Math.abs(along) + yardRadius(board) + 0.2),
  );
  const [corner, side] = [Math.round(-reach * CELL), Math.round(2 * reach * CELL)];
  return svg(
    "svg",
    {
      viewBox: `${corner - 6} ${corner - 6} ${side + 12} ${side + 12}`,
      ...props,
      class: "drawing board",
      style: { "--side": side + 12 },
    },
    svg("rect", { class: "felt", x: corner, y: corner, width: side, height: side, rx: side / 24 }),
    svg("polygon", { class: "road", points: through(board.track) }),
    svg("g", {}, board.track.map(cell)),
    svg(
      "g",
      {},
      board.safe?.map((index) => svg("path", { class: "safe", d: STAR, transform: at(board.track[index]) })),
    ),
    board.seats.map((_, seat) => quarter(board, seat, colours[seat])),
    pieces,
  );
}

/** @param {Board} board @param {number} seat @param {string} [colour] */
function quarter(board, seat, colour) {
  const route = routeOf(board, seat);
  const home = route.slice(board.track_steps + 1, hasCentre(board) ? -1 : undefined);
  return svg(
    "g",
    { class: ["quarter", !colour && "vacant"], "data-colour": colour ?? "" },
    svg("circle", { class: "yard", r: Math.round(yardRadius(board) * CELL), transform: at(route[0]) }),
    hasCentre(board) && sector(board, route[board.last_step]),
    [route[1], ...home, ...board.seats[seat].yard].map(cell),
    svg("path", {
      class: "arrow",
      d: "M-18 0h36M4-15 19 0 4 15",
      transform: `${at(route[1])} rotate(${degreesTo(route[1], route[2])})`,
    }),
  );
}

/** @param {Point} point */
function cell(point) {
  return svg("circle", { class: "cell", r: 43, transform: at(point) });
}

/**
 * A seat's part of a shared goal.
 * @param {Board} board
 * @param {Point} place
 */
function sector(board, place) {
  const radius = Math.round(centreRadius(board) * CELL);
  const half = Math.PI / board.seats.length;
  const [x, y] = [Math.cos(half), Math.sin(half)].map((along) => Math.round(radius * along));
  const d = `M0 0L${x} ${-y}A${radius} ${radius} 0 0 1 ${x} ${y}z`;
  return svg("path", { class: "cell", d, transform: `rotate(${degreesTo([0, 0], place)})` });
}

/** @param {Board} board */
function hasCentre(board) {
  return board.first_goal === board.last_step;
}

/**
 * As large as the cells round it allow.
 * @param {Board} board
 */
function centreRadius(board) {
  const cells = board.seats[0].steps.slice(1, -1);
  return Math.max(0.8, Math.min(2, ...cells.map((point) => distance(point) - 0.52)));
}

/** @param {Board} board */
function yardRadius({ seats: [{ steps, yard }] }) {
  return Math.max(...yard.map((point) => distance(point, steps[0]))) + 0.56;
}
