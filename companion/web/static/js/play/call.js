// What a sensor's referee is asking, and how the sensors are doing.

import { button, link, notice } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { say, word } from "../lib/words.js";
import { toneOf } from "../panels/link.js";
import { SCREENS } from "../screens.js";
import { answer } from "./acting.js";
import { pictures, reportButton } from "./evidence.js";
import { filmQuestion } from "./film.js";
import { LETTERS, keyed } from "./keys.js";
import { HELD_MISS, leads } from "./telling.js";

/** @import { Call, Table, View } from "../lib/types.js" */
/** @import { Saying } from "../lib/words.js" */

/**
 * A call's buttons and pictures, and its sentence unless that is the headline.
 * @param {Call} call
 */
export function callCard(call) {
  const evidence = table?.host && call.evidence; // pictures never leave the host
  const leading = leads(call);
  const choice = (/** @type {Saying} */ saying, /** @type {number} */ index) => {
    const key = saying.code === HELD_MISS ? "Space" : call.kind === "note" ? undefined : LETTERS[index];
    return keyed(key, say(saying), () => answer(call, index), { class: [leading && "large"] });
  };
  if (leading && !call.choices.length && !evidence) return null;
  return h(
    "section",
    { class: ["card call", call.kind], "data-key": call.id },
    !leading && h("p", { role: "status" }, say(call)),
    call.choices.map(choice),
    evidence && button(pictures(evidence), () => enlarge(call, evidence), { class: "quiet evidence" }),
  );
}

/** @param {Call} call @param {[number, number]} times */
function enlarge(call, times) {
  return dialog(say(call), (close) => [pictures(times), h("div", { class: "row end" }, reportButton(close))]);
}

/**
 * A link that works takes one word, and one that does not says what to do.
 * @param {Table} table
 * @param {View} view
 */
export function health(table, view) {
  const { links, trouble, host } = table;
  const shown = Object.entries(links).filter(([name, { state }]) => table.demo || matters(name, state, view));
  return [
    trouble && notice("bad", say(trouble)),
    shown.map(([name, status]) => {
      const screen = `#/${SCREENS.some(({ path }) => path === name) ? name : "settings"}`;
      if (toneOf(status) === "good") return link(word("link", name), screen, { icon: "check", class: "quiet working" });
      const mend =
        host &&
        !table.demo &&
        link(null, screen, { icon: "settings", class: "square", "aria-label": word("link", name) });
      return notice(toneOf(status), [h("b", {}, word("link", name)), ": ", say(status)], mend);
    }),
    filmQuestion(table),
  ];
}

/**
 * The companion always listens for a mat, which is no news to people who have none.
 * @param {string} name
 * @param {string} state
 * @param {View} view
 */
function matters(name, state, { game, recent }) {
  if (name === "camera") return game === "ludo";
  if (name === "mat")
    return game === "bakugan" && (state !== "waiting" || recent.some(({ line }) => line.source === "mat"));
  return true;
}
