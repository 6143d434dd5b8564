import { drawView } from "../draw/view.js";
import { filtersInAddress, keepInAddress } from "../history/filters.js";
import { entrant, ifRoom } from "../history/listing.js";
import { standings } from "../history/standings.js";
import { scoreOf } from "../history/story.js";
import { api } from "../lib/api.js";
import { button, card, choices, link } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { table, watch } from "../lib/live.js";
import { say, t } from "../lib/words.js";
import { connection } from "../panels/broker.js";
import { linkHealth } from "../panels/link.js";

/** @import { Report } from "../history/types.js" */
/** @import { View } from "../lib/types.js" */

/** @typedef {{id: string, name: string, online: boolean, view: View | null}} ClubTable */

const TABLES_MS = 1000;
const STANDINGS_MS = 3000;
const LEADERS = 12;
/** A night may run past midnight. */
const NIGHT_MS = 12 * 3600 * 1000;

/** @type {import("../router.js").Screen} */
export default function club(root, { signal }) {
  const [heading, setUp, periods] = [h("header", { class: "row" }), h("div"), h("div")];
  const [tables, ranks] = [h("div", { class: "tables" }), h("div", { class: "stack" })];
  let tonight = filtersInAddress({ period: "" }).period !== "all";
  root.classList.add("club");
  root.append(
    heading,
    h(
      "div",
      { class: "hall" },
      h("div", { class: "stack" }, setUp, tables),
      h("div", { class: "stack" }, periods, ranks),
    ),
  );

  const showTables = follow(
    () => (table?.links.club ? api.get("/api/club") : Promise.resolve(null)),
    (seen) =>
      update(
        tables,
        seen && (seen.tables.length ? seen.tables.map(tableCard) : h("p", { class: "empty" }, t("club.no_tables"))),
      ),
    TABLES_MS,
    signal,
  );
  const showStandings = follow(
    () => {
      const since = tonight ? `?since=${new Date(Date.now() - NIGHT_MS).toISOString()}` : "";
      const report = (/** @type {string} */ game) =>
        api.get(`/api/stats/${game}${since}`).then((got) => ({ ...got, since: null }));
      return Promise.all(["ludo", "bakugan"].map(report));
    },
    (reports) => ranks.replaceChildren(...standingsCards(reports)),
    STANDINGS_MS,
    signal,
  );

  /** @param {boolean} narrow */
  function choosePeriod(narrow) {
    tonight = narrow;
    keepInAddress("club", { period: tonight ? "" : "all" });
    /** @type {[boolean, string][]} */
    const options = [
      [true, t("club.tonight")],
      [false, t("stats.period.all")],
    ];
    update(periods, choices(t("stats.period"), options, tonight, choosePeriod));
    showStandings();
  }

  choosePeriod(tonight);
  watch((now) => {
    const health = now.links.club;
    const invitation = card(t("club.host"), h("p", { class: "muted" }, t("club.host.about")), connection(now, "club"));
    update(
      heading,
      h("h1", {}, t("club.title")),
      h("span", { class: "grow" }, health?.state === "ok" && h("span", { class: "tag good" }, say(health))),
      link(ifRoom(t("club.roster")), "#/players", { icon: "people" }),
      health && now.host && button(ifRoom(t("club.broker")), changeBroker, { icon: "broadcast" }),
    );
    update(setUp, health ? health.state !== "ok" && linkHealth(now, "club") : invitation);
    showTables();
  }, signal);
}

/**
 * Asks again and again, and shows each answer that differs from the last. Gives a function that asks at once.
 * @param {() => Promise<any>} ask
 * @param {(answer: any) => void} show
 * @param {number} pause
 * @param {AbortSignal} signal
 */
function follow(ask, show, pause, signal) {
  let [timer, asked, shown] = [0, 0, ""];
  async function again() {
    clearTimeout(timer);
    const request = ++asked;
    // The shell says so when the companion is away, and the next round tries again.
    const answer = await ask().catch(() => undefined);
    if (request !== asked || signal.aborted) return;
    timer = setTimeout(again, pause);
    if (answer === undefined || JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    show(answer);
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  return again;
}

async function changeBroker() {
  const [body, open] = [h("div", { class: "stack" }), new AbortController()];
  watch((now) => update(body, connection(now, "club")), open.signal);
  await dialog(t("club.broker"), () => body);
  open.abort();
}

/** @param {ClubTable} seen */
function tableCard({ id, name, online, view }) {
  const rest = { playing: null, over: null, paused: t("club.paused"), abandoned: t("history.status.abandoned") };
  const note = online ? (view ? rest[view.status] : t("club.free")) : t("club.away");
  const toPlay = (/** @type {number} */ turn) =>
    view?.status === "playing" && view.turn === turn && h("span", { class: "unseen to-play" }, t("club.turn"));
  return h(
    "section",
    { class: ["card", !online && "away"], "data-key": id },
    h("h2", {}, h("span", { class: "caption" }, name), note && h("span", { class: ["tag", !online && "warn"] }, note)),
    view && [
      drawView(view),
      h(
        "div",
        { class: "stack tight" },
        view.header.players.map(({ name, colour }, turn) =>
          entrant(turn, { name, colour }, view.ranks?.[turn] === 1, [toPlay(turn), scoreOf(view, turn)]),
        ),
      ),
    ],
  );
}

/** @param {Report[]} reports */
function standingsCards(reports) {
  const cards = reports
    .filter(({ matches }) => matches)
    .map(({ game, matches, players }) =>
      card(
        [t(`game.${game}`), h("span", { class: "tag" }, t("stats.matches", { count: matches }))],
        standings(players, LEADERS),
      ),
    );
  return cards.length ? cards : [h("p", { class: "empty" }, t("stats.empty"))];
}
