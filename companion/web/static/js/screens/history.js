import { bringBack, transferFiles } from "../history/dialogs.js";
import { filtersInAddress, keepInAddress } from "../history/filters.js";
import { entrants, facts, games, ifRoom, statusTag } from "../history/listing.js";
import { enterResult } from "../history/results.js";
import { api } from "../lib/api.js";
import { button, field, link, notice, select } from "../lib/controls.js";
import { toast } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { when } from "../lib/live.js";
import { language, say, t } from "../lib/words.js";

/** @import { Listed, Member } from "../history/types.js" */

/** `#/history/ID` lists one player's matches. @type {import("../router.js").Screen} */
export default async function history(root, { args: [player] }) {
  const { bin, ...search } = filtersInAddress({ game: "", player: player ?? "", from: "", to: "", bin: "" });
  const { host, trouble } = await when(() => true);
  /** @type {Member[]} */
  let people = [];
  /** @type {Listed[]} */
  let matches = [];
  /** @type {string | null} */
  let next = null;
  let [deleted, asked] = [host && Boolean(bin), 0];

  /** @param {string | null} [page] */
  async function load(page = null) {
    const request = ++asked;
    keepInAddress("history", { ...search, bin: deleted ? "1" : "" });
    const [found, roster] = await Promise.all([
      api.get(`/api/history?${query(search, deleted, page)}`),
      api.get("/api/roster"),
    ]);
    if (request !== asked) return;
    [matches, next, people] = [[...(page ? matches : []), ...found.matches], found.next, roster];
    if (search.player && !people.some(({ id }) => id === search.player)) return narrow("player", "");
    draw();
  }

  /** @param {keyof typeof search} name @param {string} value @returns {Promise<void>} */
  function narrow(name, value) {
    search[name] = value;
    return load();
  }

  async function addResult() {
    if (await enterResult(people)) await load().then(() => toast(t("history.entered")));
  }

  async function transfer() {
    const outcome = await transferFiles(host);
    if (outcome) await load().then(() => toast(outcome));
  }

  function filters() {
    const bound = (/** @type {keyof typeof search} */ name) => ({
      value: search[name],
      onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => narrow(name, target.value),
    });
    /** @type {[string, string][]} */
    const names = people.filter(({ seated }) => seated).map(({ id, name }) => [id, name]);
    return h(
      "div",
      { class: "filters", role: "search" },
      field(t("history.player"), select([["", t("history.anybody")], ...names], bound("player"))),
      field(t("history.game"), select([["", t("history.both_games")], ...games()], bound("game"))),
      field(t("history.from"), h("input", { type: "date", max: "9998-12-31", ...bound("from") })),
      field(t("history.to"), h("input", { type: "date", max: "9998-12-31", ...bound("to") })),
    );
  }

  /** @param {Listed} match */
  function row(match) {
    const props = { class: "listed", "data-key": match.id };
    const restore = () => bringBack(match.id).then(() => load());
    return deleted
      ? h("div", props, summary(match), button(t("history.restore"), restore, { icon: "undo" }))
      : h("a", { ...props, href: `#/replay/${encodeURIComponent(match.id)}` }, summary(match), icon("forward"));
  }

  function draw() {
    const searching = Object.values(search).some(Boolean);
    const nothing = searching ? t("history.none_found") : t(deleted ? "history.bin.empty" : "history.empty");
    const switchBin = () => {
      deleted = !deleted;
      return load();
    };
    update(
      root,
      h("h1", {}, t(deleted ? "history.bin" : "history.title")),
      trouble && notice("bad", say(trouble)),
      h(
        "div",
        { class: "row toolbar" },
        button(t("history.enter"), addResult, { icon: "plus", class: "primary" }),
        link(ifRoom(t("players.title")), "#/players", { icon: "people" }),
        button(ifRoom(t("history.files")), transfer, { icon: "download" }),
        host && button(ifRoom(t("history.bin")), switchBin, { icon: "trash", "aria-pressed": deleted }),
      ),
      filters(),
      matches.length
        ? [...byDay(matches)].map(([day, played]) =>
            h("section", { class: "day" }, h("h2", {}, day), h("div", { class: "card" }, played.map(row))),
          )
        : h("p", { class: "empty" }, nothing),
      next && button(t("history.older"), () => load(next)),
    );
  }

  await load();
}

/**
 * Days begin and end by the viewer's clock.
 * @param {Record<string, string>} search
 * @param {boolean} deleted
 * @param {string | null} page
 */
function query({ game, player, from, to }, deleted, page) {
  const [since, until] = [`${from}T00:00`, `${to}T24:00`].map((time) => new Date(time).toJSON());
  const given = Object.entries({ game, player, since: from && since, until: to && until, deleted, page });
  return new URLSearchParams(given.flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
}

/** @param {Listed[]} matches */
function byDay(matches) {
  const format = new Intl.DateTimeFormat(language, { dateStyle: "full" });
  /** @type {Map<string, Listed[]>} */
  const days = new Map();
  for (const match of matches) {
    const day = match.started ? format.format(new Date(match.started)) : t("history.undated");
    days.set(day, [...(days.get(day) ?? []), match]);
  }
  return days;
}

/** @param {Listed} match */
function summary(match) {
  const time = match.started && new Date(match.started).toLocaleTimeString(language, { timeStyle: "short" });
  return [
    h("span", { class: "game" }, icon(match.game === "ludo" ? "die" : "ball")),
    h(
      "span",
      { class: "stack tight grow" },
      h("span", { class: "entrants" }, entrants(match)),
      h("span", { class: "row muted small" }, time && `${time} · `, facts(match), statusTag(match)),
    ),
  ];
}
