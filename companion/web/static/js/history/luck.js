// Dice and decisions over time, on the statistics screen.

import { api } from "../lib/api.js";
import { card } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { language, t } from "../lib/words.js";
import { barRow, lines, meter, percent, shortList } from "./charts.js";
import { COLOURS } from "./standings.js";

/** @import { Point } from "../lib/types.js" */

/** @typedef {{ago: number, dice: number, decisions: number, choices: number, chose_well: number}} Share */
/** @typedef {{id: string, name: string, matches: Share[]}} Run */

/** The least span of a chart, in wins, so that a trifle does not look like a trend. */
const LEAST_SPAN = 0.5;

/**
 * It fills as the matches are reviewed, for as long as it is on show.
 * @param {string} query
 * @param {{id: string}[]} leaders They keep their colours from the standings.
 */
export function luckOverTime(query, leaders) {
  const box = h("div", { class: "luck", hidden: true });
  const rank = (/** @type {Run} */ { id }) => leaders.findIndex((leader) => leader.id === id);

  async function fill() {
    /** @type {{players: Run[], waiting: number}} */
    const { players, waiting } = await api.get(`/api/luck${query}`);
    if (!box.isConnected) return;
    const runs = players.toSorted((a, b) => rank(a) - rank(b)).map((run) => ({ ...run, colour: COLOURS[rank(run)] }));
    box.hidden = !runs.length;
    if (runs.length) update(box, luckCard(runs, waiting));
    if (waiting) await fill();
  }

  fill();
  return box;
}

/** @param {(Run & {colour?: string})[]} runs @param {number} waiting */
function luckCard(runs, waiting) {
  const drawn = runs.flatMap((run) => (run.colour ? { ...run, colour: run.colour } : []));
  const choosers = runs.flatMap(({ name, matches, colour }) => {
    const [part, whole] = [total(matches, "chose_well"), total(matches, "choices")];
    return whole ? barRow(name, meter(part, whole, colour), percent(part, whole)) : [];
  });
  return card(
    t("replay.luck"),
    h("p", { class: "muted small" }, t("stats.luck.about")),
    waiting > 0 && h("p", { role: "status" }, t("stats.luck.waiting", { waiting })),
    h(
      "div",
      { class: "performances" },
      drawn.length > 0 && [trend(drawn, "dice", t("replay.dice")), trend(drawn, "decisions", t("replay.decisions"))],
      choosers.length > 0 &&
        h("section", { class: "stack" }, h("h3", {}, t("stats.luck.chose_well")), shortList(choosers, "bars")),
    ),
  );
}

/** @param {Share[]} matches @param {keyof Share} what */
function total(matches, what) {
  return matches.reduce((sum, match) => sum + match[what], 0);
}

/** @param {number} value */
function wins(value) {
  return value.toLocaleString(language, { maximumFractionDigits: 2, signDisplay: "exceptZero" });
}

/**
 * Each player's running sum.
 * @param {(Run & {colour: string})[]} runs
 * @param {"dice" | "decisions"} what
 * @param {string} title
 */
function trend(runs, what, title) {
  const series = runs.map(({ name, colour, matches }) => {
    const sum = total(matches, what);
    const after = matches.map(({ ago }, index) => [-ago, total(matches.slice(0, index + 1), what)]);
    return { name, colour, sum, points: /** @type {Point[]} */ ([[-matches[0].ago - 1, 0], ...after, [0, sum]]) };
  });
  const all = series.flatMap(({ points }) => points);
  const span = LEAST_SPAN * Math.max(1, Math.ceil(Math.max(...all.map(([, sum]) => Math.abs(sum))) / LEAST_SPAN));
  return h(
    "section",
    { class: "stack" },
    h("h3", {}, title),
    h(
      "div",
      { class: "plot" },
      h(
        "div",
        { class: "scale", "aria-hidden": true },
        [span, 0, -span].map((mark) => h("span", {}, wins(mark))),
      ),
      lines(series, { x: [Math.min(...all.map(([ago]) => ago)), 0], y: [-span, span] }, title),
    ),
    h(
      "div",
      { class: "row legend" },
      series.map(({ name, colour, sum }) => h("span", { "data-colour": colour }, `${name} ${wins(sum)}`)),
    ),
  );
}
