// What the routes in docs/api.md send.

/** @import { Known, Line, View } from "../lib/types.js" */
/** @import { Saying } from "../lib/words.js" */

/** @typedef {{id: string, name: string}} Person */
/** @typedef {Person & {seated: boolean, merged: Person[]}} Member */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} game
 * @property {string | null} rules
 * @property {string | null} started
 * @property {number | null} seconds
 * @property {"unfinished" | "abandoned" | "over"} status
 * @property {boolean} disputed
 * @property {(Person & {colour: string | null, place: number | null, score: number | null})[]} players
 */

/** @typedef {{counts: number[], rolls: number, needed: number, p: number | null, verdict: "too_few" | "fair" | "suspect"}} Die */
/** @typedef {{line: Line | null, fate: string | null, events: Saying[], changes: Partial<View>}} Frame */
/** @typedef {Listed & {frames: Frame[], die: Die | null}} Replay */

/**
 * @typedef {Person & {
 *   rating: number | null, provisional: boolean, played: number, won: number, drawn?: number, fouls: number,
 *   against: (Person & {ahead: number, behind: number, level?: number})[], trail: [number, number][]
 * }} Standing
 */
/** @typedef {{week: string | null, moves: number, right: number}} Week */
/** @typedef {Standing & {captures: number, captured: number, die: Die, counting?: Week[]}} LudoRecord */
/** @typedef {Standing & {rolls: number, hits: number, bakugan: (Known & {won: number, lost: number})[]}} BakuganRecord */

/**
 * @typedef {{matches: number} & (
 *   {game: "ludo", players: LudoRecord[], die: Die} | {game: "bakugan", players: BakuganRecord[]}
 * )} Report
 */

export {};
