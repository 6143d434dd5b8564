import { counting } from "../history/counting.js";
import { filtersInAddress, keepInAddress } from "../history/filters.js";
import { luckOverTime } from "../history/luck.js";
import { battles, captures, dieCard, fouls, headToHead, hitRates } from "../history/records.js";
import { ratingChart, standings } from "../history/standings.js";
import { api } from "../lib/api.js";
import { card, choices } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { when } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @import { Report } from "../history/types.js" */

/** How many days before today each period begins. @type {Record<string, number | null>} */
const PERIODS = { all: null, month: 29, today: 0 };

/** @type {import("../router.js").Screen} */
export default async function stats(root, { args }) {
  const [filters, charts] = [h("div", { class: "row spread" }), h("div", { class: "stack charts" })];
  root.classList.add("wide");
  root.append(h("h1", {}, t("stats.title")), filters, charts);
  const game = args[0] || ((await when(() => true)).match?.view.game ?? "ludo");
  let chosen = filtersInAddress({ game, period: "all" });

  /** @param {Partial<typeof chosen>} change */
  async function show(change) {
    const wanted = (chosen = { ...chosen, ...change });
    keepInAddress("stats", wanted);
    /** @type {(kind: string, values: string[]) => [string, string][]} */
    const options = (kind, values) => values.map((value) => [value, t(`${kind}.${value}`)]);
    update(
      filters,
      choices(t("history.game"), options("game", ["ludo", "bakugan"]), wanted.game, (game) => show({ game })),
      choices(t("stats.period"), options(`stats.period`, Object.keys(PERIODS)), wanted.period, (period) =>
        show({ period }),
      ),
    );
    const query = since(PERIODS[wanted.period] ?? null);
    const report = await api.get(`/api/stats/${wanted.game}${query}`);
    if (wanted === chosen) charts.replaceChildren(...cards(report, query));
  }

  await show({});
}

/** @param {number | null} days */
function since(days) {
  if (days === null) return "";
  const now = new Date();
  return `?since=${new Date(now.getFullYear(), now.getMonth(), now.getDate() - days).toISOString()}`;
}

/** @param {Report} report @param {string} query */
function cards(report, query) {
  const { players, matches } = report;
  if (!players.length) return [h("p", { class: "empty" }, t("stats.empty"))];
  const chart = ratingChart(players);
  const leaders = [
    card(
      [t("stats.standings"), h("span", { class: "tag" }, t("stats.matches", { count: matches }))],
      standings(players),
    ),
    chart && card(t("stats.rating.chart"), chart, h("p", { class: "muted small" }, t("stats.rating.about"))),
  ];
  const ofGame =
    report.game === "ludo"
      ? [counting(report.players), dieCard(report.players, report.die), captures(report.players)]
      : [battles(report.players), hitRates(report.players)];
  return [
    ...(matches ? [h("div", { class: "grid leaders" }, leaders)] : []),
    h(
      "div",
      { class: "panels" },
      players.some(({ against }) => against.length) && headToHead(players),
      ofGame,
      fouls(players),
    ),
    ...(report.game === "ludo" ? [luckOverTime(query, players)] : []),
  ];
}
