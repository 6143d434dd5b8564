// Who is best: the table, and the ratings' course.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { lines, meter, shortList } from "./charts.js";

/** @import { Point } from "../lib/types.js" */
/** @import { Standing } from "./types.js" */

/** For the leaders. More lines than these could not be told apart. */
export const COLOURS = ["blue", "orange", "green", "purple", "red", "teal"];
const GRID_STEPS = [25, 50, 100, 200, 500, 1000];

/** @param {Standing[]} players @param {number} [shown] */
export function standings(players, shown) {
  const row = (
    /** @type {Standing} */ { id, name, won, drawn, played, rating, provisional },
    /** @type {number} */ index,
  ) =>
    h(
      "li",
      {},
      h("b", { class: "rank", "data-colour": COLOURS[index] }, index + 1),
      h("a", { class: "caption", href: `#/history/${encodeURIComponent(id)}` }, h("span", {}, name)),
      h(
        "span",
        { class: "stack tight small" },
        h(
          "span",
          {},
          `${t("stats.wins")}: ${t("stats.out_of", { part: won, whole: played })}`,
          drawn && ` · ${t("stats.drawn", { count: drawn })}`,
        ),
        meter(won, played, COLOURS[index] ?? ""),
      ),
      h("b", { class: "figure" }, h("span", { class: "unseen" }, t("stats.rating"), " "), rating, provisional && "?"),
    );
  return shortList(ranked(players).map(row), "standings", shown);
}

/** @param {Standing[]} players */
function ranked(players) {
  return players.filter(({ played }) => played);
}

/** @param {Standing[]} players */
export function ratingChart(players) {
  const series = ranked(players)
    .slice(0, COLOURS.length)
    .map(({ name, trail }, index) => ({ name, colour: COLOURS[index], points: trail }))
    .filter(({ points }) => points.length)
    .map((one) => ({
      ...one,
      points: [...one.points, /** @type {Point} */ ([0, one.points[one.points.length - 1][1]])],
    }));
  if (!series.length) return null;
  const all = series.flatMap(({ points }) => points);
  const [least, most] = [Math.min, Math.max].map((extreme) => extreme(...all.map(([, rating]) => rating)));
  const step = GRID_STEPS.find((size) => most - least <= 4 * size) ?? 1000;
  const [bottom, top] = [Math.floor((least - 1) / step) * step, Math.ceil((most + 1) / step) * step];
  const marks = Array.from({ length: (top - bottom) / step + 1 }, (_, index) => top - index * step);
  return [
    h(
      "div",
      { class: "plot" },
      h(
        "div",
        { class: "scale", "aria-hidden": true },
        marks.map((mark) => h("span", {}, mark)),
      ),
      lines(series, { x: [Math.min(...all.map(([ago]) => ago)), 0], y: [bottom, top] }, t("stats.rating.chart")),
    ),
    h(
      "div",
      { class: "row legend" },
      series.map(({ name, colour }) => h("span", { "data-colour": colour }, name)),
    ),
  ];
}
