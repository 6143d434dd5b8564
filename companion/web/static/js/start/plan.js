// A match as it is being set up: who sits where, and by which rules.

import { PLAYER_COLOURS } from "../draw/marks.js";
import { table } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @import { Bakugan, Board, Line } from "../lib/types.js" */

/** @typedef {{id: string, name: string, last: Record<string, Line>}} Person */
/** @typedef {{name: string, colour: string, team: Bakugan[]}} Seat */

/**
 * One game's part of /api/games.
 * @typedef {object} Offer
 * @property {string[]} rules
 * @property {Record<string, Line>} presets
 * @property {Record<string, any[]>} switches
 * @property {Record<string, Board & {geometry?: Line}>} [boards]
 */

/**
 * @typedef {object} Plan
 * @property {string} game
 * @property {(Seat | null)[]} seats Clockwise from the top left.
 * @property {number | "lot"} first The seat that begins.
 * @property {string} rules
 * @property {Line} switches
 * @property {string} [board]
 * @property {string[]} [colours] Each seat's, as the camera sees them.
 */

/** Clockwise, as in the rules and on the printed board. */
const USUAL_COLOURS = ["red", "green", "yellow", "blue"];
export const PAWN_COLOURS = [...USUAL_COLOURS, "black", "white", "purple", "orange", "pink", "brown", "silver"];
export const TEAM_SIZE = 3;

/**
 * As the last match of this game was, or for two.
 * @param {string} game
 * @param {Offer} offer
 * @param {Person[]} people
 * @param {Line} [last] A header.
 */
export function firstPlan(game, offer, people, last) {
  const rules = last?.rules in offer.presets ? last?.rules : Object.keys(offer.presets)[0];
  const boards = Object.keys(offer.boards ?? {});
  /** @type {Plan} */
  const plan = {
    game,
    seats: [null, null, null, null],
    first: 0,
    rules,
    switches: { ...offer.presets[rules], ...last?.switches },
    board: boards.includes(last?.board) ? last?.board : boards[0],
  };
  /** @type {Line[]} */
  const players = last?.players ?? [people[0] ?? {}, people[1] ?? {}];
  for (const [turn, entry] of players.entries()) {
    const place = entry.seat ?? (game === "ludo" ? 2 * turn : turn);
    // A player may have been renamed since.
    const person = people.find((one) => one.last[game]?.name === entry.name);
    sit(plan, place, (entry.name && person?.name) ?? entry.name ?? "", entry);
    if (turn === 0) plan.first = place;
  }
  return plan;
}

/**
 * @param {Plan} plan
 * @param {number} place
 * @param {string} name
 * @param {Line} [last] The player's entry in an earlier header.
 */
export function sit(plan, place, name, last) {
  const taken = plan.seats.map((seat, other) => other !== place && seat?.colour);
  const wishes = [
    plan.seats[place]?.colour,
    plan.colours?.[place],
    last?.colour,
    USUAL_COLOURS[place],
    ...PAWN_COLOURS,
  ];
  const colour = wishes.find((wish) => wish && !taken.includes(wish));
  plan.seats[place] = {
    name,
    colour,
    team: last?.bakugan?.filter((/** @type {Line | null} */ one) => one?.attribute && one.g !== null) ?? [],
  };
}

/**
 * The seats that are taken, in turn order.
 * @param {Plan} plan
 */
export function order({ seats, first }) {
  const from = first === "lot" ? 0 : first;
  return seats.map((_, turn) => (from + turn) % seats.length).filter((place) => seats[place]);
}

/** @param {Plan} plan @param {number} place */
export function nameAt({ seats }, place) {
  return (
    seats[place]?.name.trim() || t("page.start.player", { number: seats.slice(0, place + 1).filter(Boolean).length })
  );
}

/** @param {Plan} plan @param {number} place */
export function colourAt(plan, place) {
  return plan.game === "ludo" ? String(plan.seats[place]?.colour) : PLAYER_COLOURS[order(plan).indexOf(place)];
}

/** @param {string} a @param {string} b */
export function sameName(a, b) {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/**
 * Draws the lot, if there is to be one.
 * @param {Plan} plan
 * @param {Offer} offer
 * @param {Person[]} people
 * @returns {Line}
 */
export function headerOf(plan, offer, people) {
  const { game, rules, switches, board } = plan;
  const seated = order(plan);
  const first = plan.first === "lot" ? seated[Math.floor(Math.random() * seated.length)] : plan.first;
  const players = order({ ...plan, first }).map((place) => {
    const { colour, team } = /** @type {Seat} */ (plan.seats[place]);
    const name = nameAt(plan, place);
    const id = people.find((person) => sameName(person.name, name))?.id;
    if (game === "ludo") return { id, name, colour, seat: place };
    const bakugan = team.map((one) => ({ name: one.name, attribute: one.attribute, g: one.g }));
    return { id, name, bakugan: Array.from({ length: TEAM_SIZE }, (_, index) => bakugan[index] ?? {}) };
  });
  const layout = game === "bakugan" ? table?.links.mat?.params?.layout : undefined;
  return { game, rules, switches, layout, board, geometry: board && offer.boards?.[board].geometry, players };
}
