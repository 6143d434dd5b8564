// A new match. It is filled in as the last one was, so returning players only choose the game and start.

import { sensorsCard } from "../bakugan/sensors.js";
import { offerTaughtBoards, seatAsSeen, whenSeatsAreSeen } from "../camera/seating.js";
import { startCellQuestion } from "../camera/entering.js";
import { api } from "../lib/api.js";
import { button, card, link, notice } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { dateOf, listOf, t } from "../lib/words.js";
import { freshKey, show, showDemo } from "../play/acting.js";
import { hintsToggle } from "../start/computer.js";
import { lengthCard, usualMinutes } from "../start/length.js";
import { firstPlan, headerOf, nameAt, order, refreshTeam, sameName, useBoard } from "../start/plan.js";
import { playersCard } from "../start/seats.js";
import { boardCard, rulesCard } from "../start/variants.js";

/** @import { Line } from "../lib/types.js" */
/** @import { Offer, Person, Plan } from "../start/plan.js" */

const UNFINISHED_SHOWN = 5;

/**
 * By game, what has been filled in since the match `after`. It outlasts the screen, so that Back loses nothing.
 * @type {Record<string, {plan: Plan, after?: string} | undefined>}
 */
const drafts = {};

/** @type {import("../router.js").Screen} */
export default async function start(root, { args, signal }) {
  /** @type {[Record<string, Offer>, Person[], Line[]]} */
  const [games, people, matches] = await Promise.all([
    api.get("/api/games"),
    api.get("/api/players"),
    api.get("/api/matches?limit=50"),
  ]);
  const game = args[0] in games ? args[0] : (matches[0]?.game ?? "ludo");
  const offer = games[game];
  if (game === "ludo") await offerTaughtBoards(offer);
  const usual = offer.boards && (await usualMinutes(offer.boards));
  const last = matches.find((match) => match.game === game)?.header;
  const draft = drafts[game]?.after === last?.id && drafts[game]?.plan;
  const plan = draft ? await refreshed(draft, offer) : await firstPlan(game, offer, people, last);
  const unfinished = matches.filter((match) => !match.over && match.lines > 0).slice(0, UNFINISHED_SHOWN);
  let key = freshKey();
  let edited = Boolean(draft);
  /** @type {import("../camera/sight.js").Sight | undefined} */
  let seen;

  async function begin(board = plan.board) {
    const { id } = await api.post("/api/matches", { ...headerOf({ ...plan, board }, offer, people), key });
    // A child who cannot read needs the voice, on a phone too.
    if (plan.seats.some((seat) => seat?.learning) && !preference("sound")) prefer("sound", "on");
    await show(id);
  }

  /** @type {import("../start/seats.js").Edit} */
  function edit(change) {
    change?.();
    drafts[game] = { plan, after: last?.id };
    // With the old key, a Start after a lost reply would give the match as it was planned then.
    [key, edited] = [freshKey(), true];
    draw();
  }

  function draw() {
    const hitch = hitchIn(plan);
    const question = !hitch && seen && seen.board === plan.board && startCellQuestion(seen, offer, begin);
    const tab = (/** @type {string} */ name) =>
      link(t(`game.${name}`), `#/new/${name}`, {
        icon: name === "ludo" ? "die" : "ball",
        class: "large",
        "aria-current": name === game,
      });
    update(
      root,
      h(
        "div",
        { class: "row spread" },
        h("h1", {}, t("page.new_match")),
        h("div", { class: "games" }, Object.keys(games).map(tab)),
      ),
      h(
        "div",
        { class: "grid top" },
        h("div", { class: "stack" }, playersCard(plan, offer, people, edit)),
        h(
          "div",
          { class: "stack" },
          offer.boards && boardCard(plan, offer.boards, edit),
          lengthCard(plan, usual, edit),
          rulesCard(plan, offer, edit),
          game === "ludo" && h("div", { class: "card" }, hintsToggle(plan, edit)),
          game === "bakugan" && sensorsCard(),
          game === "bakugan" && link(t("page.collection"), "#/collection", { icon: "card" }),
          button(t("page.demo.watch"), () => showDemo(game), { icon: "play", class: "quiet" }),
        ),
      ),
      unfinished.length > 0 && card(t("page.start.unfinished"), h("ul", { class: "list" }, unfinished.map(resumable))),
      h(
        "div",
        { class: "go" },
        hitch && notice("warn", hitch),
        question ||
          button(t("page.start.go"), () => begin(), { icon: "play", class: "primary large", disabled: Boolean(hitch) }),
      ),
    );
  }

  root.classList.add("start");
  draw();
  if (game !== "ludo") return;
  whenSeatsAreSeen(
    offer,
    (sight) => {
      seen = sight;
      // The camera may be slow to look, and must not undo what a player has chosen meanwhile.
      if (!edited) seatAsSeen(plan, sight);
      draw();
    },
    signal,
  );
}

/**
 * A draft's board or pieces may have been changed on the screen that it was left for.
 * @param {Plan} plan
 * @param {Offer} offer
 */
async function refreshed(plan, { boards }) {
  if (boards) useBoard(plan, boards, String(plan.board));
  const pieces = boards ? [] : await api.get("/api/collection");
  for (const seat of plan.seats) if (seat) refreshTeam(seat, pieces);
  return plan;
}

/** @param {Plan} plan */
function hitchIn(plan) {
  const names = order(plan).map((place) => nameAt(plan, place));
  if (names.length < 2) return t("page.start.too_few");
  return (
    names.some((name, index) => names.slice(0, index).some((other) => sameName(name, other))) &&
    t("page.start.same_name")
  );
}

/** @param {Line} match */
function resumable({ id, game, players, started }) {
  return h(
    "li",
    {},
    h(
      "span",
      { class: "stack tight grow" },
      h("b", {}, listOf(players)),
      h("span", { class: "small muted" }, t(`game.${game}`), started && ` · ${dateOf(started)}`),
    ),
    button(t("page.resume"), () => show(id)),
  );
}
