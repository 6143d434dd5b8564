// A match as it is being set up: who sits where, and by which rules.

import { PLAYER_COLOURS } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { table } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @import { Bakugan, Board, Line, Piece } from "../lib/types.js" */

/** @typedef {{id: string, name: string, last: Record<string, Line>}} Person */
/** A Bakugan with an `id` is that piece of the collection. @typedef {Bakugan & {id?: number | string}} Member */

/**
 * @typedef {object} Seat
 * @property {string} [id] The player's, unless the name is new.
 * @property {string} name
 * @property {string} colour
 * @property {string} [computer] Its strength, if the computer plays here.
 * @property {boolean} [learning] Whether the player is learning to count.
 * @property {Member[]} team
 * @property {Record<string, Member[]>} setAside The teams of those whose names were typed over, by id.
 */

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
 * @property {boolean} [hints]
 * @property {boolean} [autoMove]
 * @property {string[]} [colours] Each seat's, as the camera sees them.
 */

/** The first six are the seats' own, clockwise, as in the rules and on the printed board. */
export const PAWN_COLOURS = "red green yellow blue black purple white orange pink brown silver".split(" ");
export const MOST_SEATS = 6;
export const TEAM_SIZE = 3;
export const STRENGTHS = ["easy", "medium", "hard"];

/**
 * As the last match of this game was, with its players and pieces as they are today; or else for two.
 * @param {string} game
 * @param {Offer} offer
 * @param {Person[]} people
 * @param {Line} [last] A header.
 */
export async function firstPlan(game, offer, people, last) {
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
    hints: last?.hints === true,
    autoMove: last?.auto_move === true,
  };
  /** @type {Line[]} */
  const players = last
    ? await api.get(`/api/matches/${encodeURIComponent(last.id)}/players`)
    : [people[0] ?? {}, people[1] ?? {}];
  // Until everybody is seated: the board that they sat round may be gone.
  if (offer.boards) plan.seats = Array(MOST_SEATS).fill(null);
  for (const [turn, entry] of players.entries()) {
    const place = game === "ludo" ? (entry.seat ?? 2 * turn) : turn;
    sit(plan, place, entry.name ?? "", entry);
    if (turn === 0) plan.first = place;
  }
  if (offer.boards) useBoard(plan, offer.boards, String(plan.board));
  return plan;
}

/**
 * The board of that name, or if that is gone or too small for the players, the first that seats them all.
 * They keep their seats if it has those, and else their order.
 * @param {Plan} plan
 * @param {Record<string, Board>} boards
 * @param {string} name
 * @param {number} [players]
 */
export function useBoard(plan, boards, name, players = order(plan).length) {
  plan.board = [name, ...Object.keys(boards)].find((one) => boards[one]?.seats.length >= players);
  const { length } = boards[String(plan.board)].seats;
  const first = plan.first !== "lot" && plan.seats[order(plan)[0]];
  const seats = plan.seats.slice(length).some(Boolean) ? plan.seats.filter(Boolean) : plan.seats;
  plan.seats = Array.from({ length }, (_, place) => seats[place] ?? null);
  if (first) plan.first = plan.seats.indexOf(first);
}

/**
 * @param {Plan} plan
 * @param {number} place
 * @param {string} name
 * @param {Line} [last] The player's entry in an earlier header.
 */
export function sit(plan, place, name, last) {
  const taken = plan.seats.map((seat, other) => other !== place && seat?.colour);
  const palette = plan.game === "ludo" ? PAWN_COLOURS : PLAYER_COLOURS;
  const own = (plan.game === "ludo" || palette.includes(last?.colour)) && last?.colour;
  const wishes = [plan.seats[place]?.colour, plan.colours?.[place], own, palette[place], ...palette];
  const colour = wishes.find((wish) => wish && !taken.includes(wish));
  const computer = STRENGTHS.find((strength) => plan.game === "ludo" && strength === last?.computer);
  plan.seats[place] = {
    id: last?.id,
    name,
    colour,
    computer,
    learning: last?.learning === true,
    team: teamIn(last),
    setAside: {},
  };
}

/** @param {Line} [entry] A player's, in a header. @returns {Member[]} */
function teamIn(entry) {
  /** @type {(Line | null)[]} */
  const team = entry?.bakugan ?? [];
  return team.flatMap((one) =>
    one?.attribute && Number.isInteger(one.g)
      ? { id: one.piece, name: one.name, attribute: one.attribute, g: one.g }
      : [],
  );
}

/**
 * A name that is typed over a seat makes it another player's, with that player's team.
 * @param {Plan} plan
 * @param {Seat} seat
 * @param {string} name
 * @param {Person[]} people
 */
export function rename(plan, seat, name, people) {
  const person = people.find((one) => sameName(one.name, name));
  seat.setAside[seat.id ?? ""] = seat.team;
  Object.assign(seat, {
    id: person?.id,
    name,
    learning: person ? person.last.ludo?.learning === true && !seat.computer : seat.learning,
    team: seat.setAside[person?.id ?? ""] ?? teamIn(person?.last[plan.game]),
  });
}

/**
 * Gives a seat's Bakugan the values that they have in the collection now.
 * @param {Seat} seat
 * @param {Piece[]} pieces
 */
export function refreshTeam(seat, pieces) {
  const known = pieces.filter((piece) => piece.kind === "bakugan");
  seat.team = seat.team.flatMap((one) => (one.id === undefined ? one : known.filter(({ id }) => id === one.id)));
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
  return String(plan.seats[place]?.colour);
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
    const { colour, computer, learning, team, id: chosen } = /** @type {Seat} */ (plan.seats[place]);
    const name = nameAt(plan, place);
    const id = chosen ?? people.find((person) => sameName(person.name, name))?.id;
    if (game === "ludo") return { id, name, colour, seat: place, computer, learning: learning || undefined };
    // The companion fills in a piece's values as they are when the match starts.
    const bakugan = team.map(({ id: piece, name, attribute, g }) =>
      piece === undefined ? { name, attribute, g } : { piece },
    );
    return { id, name, colour, bakugan: Array.from({ length: TEAM_SIZE }, (_, index) => bakugan[index] ?? {}) };
  });
  const layout = game === "bakugan" ? table?.links.mat?.params?.layout : undefined;
  const geometry = board && offer.boards?.[board].geometry;
  return {
    game,
    rules,
    switches,
    layout,
    board,
    geometry,
    hints: plan.hints || undefined,
    auto_move: plan.autoMove || undefined,
    players,
  };
}
