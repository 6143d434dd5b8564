// For a parent: how often each child counted right, week by week.

import { card } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/words.js";
import { barRow, meter, share, shortList } from "./charts.js";

/** @import { LudoRecord, Week } from "./types.js" */

/** @param {LudoRecord[]} players */
export function counting(players) {
  const children = players.flatMap(({ name, counting: weeks }) =>
    weeks ? [h("h3", {}, name), shortList(weeks.toReversed().map(weekRow), "bars", 6)] : [],
  );
  const about = h("p", { class: "muted small" }, t("stats.counting.about"));
  return children.length > 0 && card(t("stats.counting"), about, children);
}

/** @param {Week} week */
function weekRow({ week, moves, right }) {
  return barRow(week ? daysOf(week) : t("history.undated"), meter(right, moves, "green"), share(right, moves));
}

/** @param {string} monday */
function daysOf(monday) {
  const [first, last] = [new Date(`${monday}T12:00`), new Date(`${monday}T12:00`)];
  last.setDate(first.getDate() + 6);
  const year = last.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Intl.DateTimeFormat(language, { day: "numeric", month: "short", year }).formatRange(first, last);
}
