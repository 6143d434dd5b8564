// Who is learning to count, and what that changes in the telling.

/** @import { Match, View } from "../lib/types.js" */
/** @import { Saying } from "../lib/words.js" */

/** @param {View} view @param {number} [player] By default the one in turn. */
export function isLearning(view, player = view.turn) {
  return view.game === "ludo" && view.header.players[player].learning === true;
}

/** @param {Saying} saying */
export function isSlip({ code }) {
  return code.startsWith("ludo.slip.");
}

/**
 * Whether the waiting roll is one whose dots the learner has yet to count, since the camera or the page came up with it.
 * @param {Match} match
 */
export function hasDotsToCount({ view, last }) {
  const isTapped = last?.source === "tap" && !last.page_die;
  return view.game === "ludo" && view.die !== null && isLearning(view) && !isTapped;
}
