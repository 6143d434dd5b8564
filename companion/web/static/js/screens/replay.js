import { discard, downloads } from "../history/dialogs.js";
import { fairness } from "../history/fairness.js";
import { addressOf } from "../history/filters.js";
import { entrants, facts, ifRoom, isResultOnly, matchPath, statusTag } from "../history/listing.js";
import { changeDay, enterResult } from "../history/results.js";
import { viewer } from "../history/viewer.js";
import { api, Problem } from "../lib/api.js";
import { button, card, link, notice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { when } from "../lib/live.js";
import { dateOf, listOf, t } from "../lib/words.js";
import { showScreen } from "../router.js";

/** `#/replay/ID`. @type {import("../router.js").Screen} */
export default async function replay(root, { args: [id = ""], signal }) {
  const back = link(ifRoom(t("history.title")), addressOf("history"), { icon: "back" });
  /** @type {import("../history/types.js").Replay} */
  let match;
  try {
    match = await api.get(`${matchPath(id)}/replay`);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    return root.append(h("h1", {}, t("replay.title")), notice("bad", problem.message, back));
  }
  const { host } = await when(() => true);
  const [played, over] = [!isResultOnly(match), match.status === "over"];
  const reopen = () => api.post(`${matchPath(id)}/show`).then(() => (location.hash = "#/"));
  const change = async () => {
    if (await (played ? changeDay(match) : enterResult(await api.get("/api/roster"), match))) await showScreen();
  };
  root.classList.toggle("wide", played);
  root.append(
    h(
      "header",
      { class: "row spread" },
      h(
        "div",
        { class: "stack tight" },
        h("h1", { class: "matchup" }, listOf(match.players.map(({ name }) => name))),
        h("p", { class: "row muted" }, match.started && `${dateOf(match.started)} · `, facts(match), statusTag(match)),
      ),
      h(
        "div",
        { class: "row" },
        back,
        played && button(t(over ? "replay.reopen" : "replay.resume"), reopen, { icon: over ? "edit" : "play" }),
        host && button(t(played ? "history.edit_day" : "history.edit"), change, { icon: played ? "history" : "edit" }),
        host && button(ifRoom(t("page.delete")), () => discard(id), { icon: "trash", class: "danger" }),
      ),
    ),
    ...(match.disputed ? [notice("warn", t("history.disputed"))] : []),
    played ? viewer(match, signal) : h("div", { class: "card" }, entrants(match)),
    h(
      "div",
      { class: "grid top" },
      played && match.die && card(t("stats.die"), fairness(match.die)),
      card(t("history.download"), downloads(id)),
    ),
  );
}
