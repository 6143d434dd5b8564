// Taps on their way to the companion.

import { colourOf } from "../draw/marks.js";
import { Problem, api } from "../lib/api.js";
import { expectNews, table } from "../lib/live.js";

/** @import { Call, Line, Match } from "../lib/types.js" */

const LONGEST_KEY = 128;
const SAME_OCCASION_MS = 10 * 60_000;

/** `crypto.randomUUID` is missing on a phone on plain HTTP. */
export function freshKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Adds a line to the match as it was on show. Throws a `Problem` if the line is refused, or the match has moved on.
 * @param {Match} match
 * @param {Line} line
 */
export async function send(match, line) {
  // The same tap on the same position has the same key, so it counts once whoever repeats it.
  const tap = `${match.after} ${JSON.stringify(line)}`;
  const action = { ...line, source: "tap", after: match.after, key: tap.length > LONGEST_KEY ? freshKey() : tap };
  const catchUp = () => latest(match).after === match.after && expectNews();
  await api.post(`${pathOf(match.id)}/actions`, action).then(catchUp, (error) => {
    if (isStale(error)) catchUp();
    throw error;
  });
}

/** @param {unknown} error */
export function isStale(error) {
  return error instanceof Problem && error.body.code === "table.stale";
}

/** @param {string} id */
function pathOf(id) {
  return `/api/matches/${encodeURIComponent(id)}`;
}

/**
 * The match as it is now, for a dialog that has been open a while.
 * @param {Match} match
 */
export function latest(match) {
  return table?.match?.id === match.id ? table.match : match;
}

/** @param {Call} call @param {number} choice */
export async function answer(call, choice) {
  await api.post("/api/answer", { call: call.id, choice });
}

/**
 * The same players, board and rules, with the next player to begin.
 * @param {Match} match
 */
export async function playAgain({ id, view }) {
  const { game, rules, switches, board, geometry, layout, hints, auto_move } = view.header;
  /** @type {Line[]} */
  const today = await api.get(`${pathOf(id)}/players`);
  // A colour that came from a player's place in the turn order goes with the player, and so does its shape.
  const [first, ...others] = today.map((player, index) => ({ ...player, colour: colourOf(view, index) }));
  // Every phone makes the same key, so that two of them start one match; but on another day it is another match.
  const key = `again ${id} ${view.lines} ${Math.floor(Date.now() / SAME_OCCASION_MS)}`;
  const next = await api.post("/api/matches", {
    game,
    rules,
    switches,
    board,
    geometry,
    layout,
    hints,
    auto_move,
    players: [...others, first],
    key,
  });
  await api.post(`${pathOf(next.id)}/show`);
}

/** @param {string} game */
export async function showDemo(game) {
  await api.post("/api/demo", { game });
  location.hash = "#/";
}

/**
 * Puts a match on the table.
 * @param {string} id
 */
export async function show(id) {
  await api.post(`${pathOf(id)}/show`);
  location.hash = "#/";
}
