// What the companion sends. docs/api.md describes the table, and companion/rules the views.
// The routes answer with plain objects, so the OpenAPI document has none of these shapes: generating them would only
// move this file to Python, at greater length.

/** @import { Saying } from "./words.js" */

/** @typedef {Record<string, any>} Line */
/** @typedef {[number, number]} Point */

/**
 * @typedef {object} Table
 * @property {Match | null} match
 * @property {Call | null} call
 * @property {Record<string, Saying & {state: "ok" | "waiting" | "trouble"}>} links
 * @property {Saying | null} trouble
 * @property {string | null} demo
 * @property {boolean} host
 * @property {Record<string, any>} settings
 * @property {string | null} join
 */

/**
 * @typedef {Saying & {
 *   id: string, kind: "question" | "foul" | "note", choices: Saying[], evidence: [number, number] | null
 * }} Call
 */
/**
 * @typedef {{
 *   id: string, header: Line, after: number, last: Line | null, events: Saying[], view: View,
 *   evidence: Record<number, [number, number]>
 * }} Match
 */
/** @typedef {{index: number, line: Line, events: Saying[]}} Step */
/** @typedef {LudoView | BakuganView} View */

/**
 * @typedef {object} AnyView
 * @property {Line & {players: Line[]}} header
 * @property {number} lines
 * @property {"playing" | "paused" | "abandoned" | "over"} status
 * @property {number} turn
 * @property {number | null} winner
 * @property {number[]} places
 * @property {number[] | null} ranks Each player's place, once the first is taken.
 * @property {number[]} left
 * @property {{seconds_left: number} | null} clock Under a time limit.
 * @property {Saying[]} events
 * @property {Saying} next
 * @property {string[]} actions
 * @property {Saying[]} refused
 * @property {Step[]} recent The latest first.
 * @property {Line} position
 */

/**
 * Places are in cell widths from the centre.
 * @typedef {object} Board
 * @property {number} track_steps
 * @property {number} first_goal
 * @property {number} last_step
 * @property {Point[]} track
 * @property {{steps: Point[], yard: Point[]}[]} seats
 * @property {number[]} [safe]
 */

/** @typedef {{player: number, from: number, to: number, path: number[], captures?: number[][], best?: boolean}} Move */

/**
 * @typedef {AnyView & {
 *   game: "ludo", board: Board, pawns: number[][], die: number | null, moves: Move[],
 *   stuck: (Saying & {from: number})[],
 *   last_roll: {player: number, value: number | null} | null, last_move: Move | null, wanted?: Move
 * }} LudoView
 */

/** @typedef {{name: string, attribute: string, g: number, owner?: string | null, owner_id?: string | null}} Bakugan */
/** @typedef {{name: string, bonus: Record<string, number>, owner?: string | null}} Gate */
/** @typedef {{id?: number | string} & (({kind: "bakugan"} & Bakugan) | ({kind: "gate"} & Gate))} Piece */

/**
 * As much as has been said of a Bakugan.
 * @typedef {{name: string | null, attribute: string | null, g: number | null}} Known
 */
/** @typedef {Known & {zone: "ready" | "standing" | "used", slot: number | null, bakugan: number | null}} Ball */

/**
 * @typedef {Known & {
 *   player: number, bakugan: number | null, bonus: number, boosts: {name: string | null, g: number}[],
 *   total: number | null, likely?: number[]
 * }} Side
 */
/** @typedef {{slot: number, sides: Side[], known: boolean, attributes: string[], lowest: boolean}} Battle */

/**
 * @typedef {AnyView & {
 *   game: "bakugan", layout: Point[], won: number[], field: Record<string, [number, number | null][]>,
 *   cards: {slot: number, owner: number | null, at?: number[]}[],
 *   teams: {hand: number, bakugan: Known[], balls: Ball[]}[],
 *   lay: {player: number | null, compulsory: boolean, slots: number[], adjacent: number[]} | null,
 *   roll: {player: number, lift: number[], slots: number[]} | null,
 *   shift: {player: number, from: number, slots: number[]} | null,
 *   battle: Battle | null
 * }} BakuganView
 */

export {};
