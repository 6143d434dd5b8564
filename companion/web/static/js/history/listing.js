// A match as lists and headings show it.

import { PLAYER_COLOURS, playerBadge } from "../draw/marks.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, word } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Listed } from "./types.js" */

/** @param {string} id */
export function matchPath(id) {
  return `/api/matches/${encodeURIComponent(id)}`;
}

/** @returns {[string, string][]} */
export function games() {
  return ["ludo", "bakugan"].map((game) => [game, t(`game.${game}`)]);
}

/** A button's label that gives way to its icon on a phone. @param {string} label */
export function ifRoom(label) {
  return h("span", { class: "if-room" }, label);
}

/** @param {Listed} match */
export function isResultOnly({ players }) {
  return players[0].score === null;
}

/** The game, its rules and how long it took. @param {Listed} match */
export function facts(match) {
  const { game, rules, seconds } = match;
  const minutes = Math.round((seconds ?? 0) / 60);
  const played = [word("preset", rules), minutes > 0 && t("history.minutes", { minutes })];
  return [t(`game.${game}`), ...(isResultOnly(match) ? [t("history.result_only")] : played)]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Listed} match */
export function statusTag({ status }) {
  return status !== "over" && h("span", { class: "tag warn" }, t(`history.status.${status}`));
}

/** @param {number} turn @param {{name: string, colour?: string | null}} player @param {boolean} won @param {Child} [score] */
export function entrant(turn, { name, colour }, won, score) {
  return h(
    "span",
    { class: ["entrant", won && "victor"] },
    playerBadge(turn, colour ?? PLAYER_COLOURS[turn]),
    h("span", { class: "caption" }, name),
    won && [icon("trophy"), h("span", { class: "unseen" }, t("history.winner"))],
    h("span", { class: "figure" }, score),
  );
}

/** The players in their order of finishing. @param {Listed} match */
export function entrants({ players }) {
  return players
    .map((player, turn) => ({ ...player, turn }))
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || (b.score ?? 0) - (a.score ?? 0))
    .map((player) => entrant(player.turn, player, player.place === 1, player.score));
}
