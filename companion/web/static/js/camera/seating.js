// What the camera adds to a new match: taught boards, and the board and colours on the table.

import { api } from "../lib/api.js";
import { order, sit } from "../start/plan.js";
import { fetchSight, keepLooking } from "./sight.js";

/** @import { Offer, Plan } from "../start/plan.js" */
/** @import { Sight } from "./sight.js" */

const PAUSE_MS = 700;
/** Fewer may be spare ones, or misread. */
const PAWNS_OF_A_PLAYER = 3;

/** @param {Offer} offer */
export async function offerTaughtBoards(offer) {
  /** @type {Record<"boards" | "variants", import("./shelf.js").Taught[]>} */
  const { boards, variants } = await api.get("/api/boards");
  const named = [...variants, ...boards].map((board) => [board.name, board]);
  offer.boards = { ...offer.boards, ...Object.fromEntries(named) };
}

/** Calls `onsight` once, when the camera has read the colours on one of these boards. @param {Offer} offer @param {(sight: Sight) => unknown} onsight @param {AbortSignal} signal */
export function whenSeatsAreSeen(offer, onsight, signal) {
  async function look() {
    const sight = await fetchSight();
    if (!sight?.seats.length || !offer.boards?.[sight.board]) return false;
    onsight(sight);
    return true;
  }
  keepLooking(look, PAUSE_MS, signal);
}

/** Whether two colours or more have their pawns on the board. @param {Sight} sight */
export function isSetOut({ seats }) {
  return seats.filter((seat) => seat.pawns >= PAWNS_OF_A_PLAYER).length >= 2;
}

/** Players keep their colour if it is on the board. Each further colour with pawns gets a player. @param {Plan} plan @param {Sight} sight */
export function seatAsSeen(plan, sight) {
  const { board, corners, seats: seen } = sight;
  // So that the page draws the board the same way up as the camera sees it.
  const heights = corners.map(([x, y]) => x + y);
  const topLeft = heights.indexOf(Math.min(...heights));
  const seats = seen.map((_, place) => seen[(topLeft + place) % seen.length]);
  const players = order(plan).flatMap((place) => plan.seats[place] ?? []);
  const withPawns = [...seats.keys()].filter((place) => seats[place].pawns >= PAWNS_OF_A_PLAYER);
  const places = isSetOut(sight) ? withPawns : [0, 2, 1, 3];
  const owners = places.map((place) => players.find((player) => player.colour === seats[place].colour));
  const others = players.filter((player) => !owners.includes(player));
  Object.assign(plan, { board, first: 0, colours: seats.map((seat) => seat.colour), seats: seats.map(() => null) });
  for (const [index, place] of places.entries()) {
    const player = owners[index] ?? others.shift();
    if (player || isSetOut(sight)) sit(plan, place, player?.name ?? "");
    if (player?.name && player === players[0]) plan.first = place;
  }
}
