// What the table is told, in print and aloud.

import { announce } from "../lib/sound.js";
import { say, t } from "../lib/words.js";
import { hasDotsToCount, isLearning, isSlip } from "./learning.js";

/** @import { Call, Match, Table } from "../lib/types.js" */
/** @import { Saying } from "../lib/words.js" */

/**
 * What happened, and the sentence that matters most.
 * @typedef {{before: Saying[], next: Saying, tone: string}} Ruling
 */

/** More than these are not taken in at a glance. The log has the rest. */
const MOST_SENTENCES = 5;

/** The choice with which the mat's referee takes a miss that the rules cannot log yet. */
export const HELD_MISS = "mat.choice.missed";

/**
 * What the latest tap or observation did.
 * @param {Match} match
 */
export function happenings({ events, view }) {
  return events.length ? events : view.events;
}

/**
 * Whether a call says what is to be done next. While it holds a miss, it knows better than the log whose roll it is.
 * @param {Call} call
 */
export function leads({ kind, choices }) {
  return kind !== "note" || choices[0]?.code === HELD_MISS;
}

/** @param {Match} match @param {Call | null} call @returns {Ruling} */
export function ruling(match, call) {
  const { view } = match;
  if (call && isMild(match, call)) return { before: [], next: call, tone: "slip" };
  if (call && call.kind !== "note") return { before: blame(match, call), next: call, tone: call.kind };
  const isTold = (/** @type {Saying} */ { code }) => code !== "ludo.rolled" || !hasDotsToCount(match);
  const events = happenings(match).filter(isTold).slice(-MOST_SENTENCES);
  const slip = events.findIndex(isSlip);
  if (slip >= 0) return { before: events.slice(slip, -1), next: events[events.length - 1], tone: "slip" };
  const won = view.status === "over" && events.find(({ code }) => code === "match.won" || code === "match.drawn");
  const battle = view.status === "playing" && view.game === "bakugan" && view.battle;
  if (view.game === "ludo" && view.wanted) return { before: [], next: view.next, tone: "question" };
  return {
    before: events.filter((event) => event !== won),
    next: won || (call && leads(call) ? call : view.next),
    tone: events.some(({ code }) => code === "match.foul") ? "foul" : battle ? "battle" : view.status,
  };
}

/** A learner is not told off. @param {Match} match @param {Call} call */
function isMild({ view }, { kind, params }) {
  return kind === "foul" && isLearning(view, params?.who);
}

/**
 * What comes before a call, so that a foul is told with the player's name and the way to put it right.
 * @param {Match} match
 * @param {Call} call
 * @returns {Saying[]}
 */
function blame(match, call) {
  const events = happenings(match);
  const foul = events.findLastIndex(({ code }) => code === "match.foul");
  // A foul's own call says how to put it right, and a question does not.
  if (foul >= 0) return events.slice(foul, call.kind === "foul" ? foul + 1 : undefined);
  const isNameless = say(call) === say({ ...call, params: { ...call.params, player: "" } });
  return call.kind === "foul" && call.params?.player && isNameless ? [{ ...call, code: "match.foul" }] : [];
}

/**
 * Speaks what is new since the table was `earlier`.
 * @param {Table} earlier
 * @param {Table} now
 * @param {string} [opening] To say first.
 */
export function speakNews(earlier, { match, call }, opening) {
  if (!match) return;
  const played = match.id !== earlier.match?.id || match.after !== earlier.match.after;
  // A note with buttons only offers a way out, so it is not read aloud.
  const calling = call && call.id !== earlier.call?.id && (leads(call) || !call.choices.length);
  if (!played && !calling) return;

  const { before, next, tone } = ruling(match, call);
  const sayings = new Set([...(played || call?.kind === "foul" ? [...before, next] : []), ...(calling ? [call] : [])]);
  const text = [opening, played && cry(match), ...[...sayings].map(say)].filter(Boolean).join(" ");
  return announce(text, tone === "foul" || tone === "question" || tone === "over" ? tone : undefined);
}

/**
 * The traditional calls that no ruling has in it.
 * @param {Match} match
 */
function cry({ view, last }) {
  if (view.game === "bakugan" && view.lines === 0) return t("page.cry.field");
  return last?.do === "boost" && t("page.cry.ability");
}
