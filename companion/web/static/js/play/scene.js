// The match on show: everything round the parts that each game draws for itself.

import { colourOf, playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, link, notice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { playAgain, showDemo } from "./acting.js";
import { callCard, health } from "./call.js";
import { filmScreen } from "./film.js";
import { headline } from "./headline.js";
import { keyed } from "./keys.js";
import { isLearning } from "./learning.js";
import { log } from "./log.js";
import { inForce } from "./rulebook.js";
import { leads, ruling } from "./telling.js";
import { tools } from "./tools.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Line, Match, Table, View } from "../lib/types.js" */

/**
 * @template {View} V
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Match} match
 * @property {V} view
 * @property {(line: Line) => void} act A dialog, which must hear of a failure, uses `send` instead.
 * @property {(refusal: import("../lib/words.js").Saying) => void} refuse
 * @property {Record<string, any>} draft What this browser has chosen since the last line.
 * @property {(choices: Record<string, any>) => void} choose Adds to the draft, and draws again.
 */

/**
 * @template {View} V
 * @typedef {object} Game
 * @property {(scene: Scene<V>) => Child} stage
 * @property {(scene: Scene<V>) => Child} controls
 * @property {(scene: Scene<V>, player: number) => Child} standing What a player's card shows beside the name.
 * @property {(view: V, roll: Line, correct: (change: Line) => unknown) => Child} otherRolls
 * @property {(match: Match) => unknown} arrange Asks where everything really is.
 * @property {(root: Element, view: V) => void} [animate] Shows the line that was just added.
 * @property {(view: V, narrator: Narrator) => Promise<unknown> | undefined} [narrate] May take over the telling of it.
 */

/**
 * @typedef {object} Narrator
 * @property {(opening?: string) => unknown} news Says what would have been said anyway.
 * @property {Scene<View>["choose"]} choose
 * @property {() => Record<string, any> | undefined} draft Nothing once the line is no longer the newest.
 */

/** About as many as fit beside the board. */
const STEPS_BESIDE = 10;

/** @param {Scene<any>} scene @param {Game<any>} game */
export function drawScene(scene, game) {
  const { table, match } = scene;
  const { view } = match;
  return [
    headline(view, banner(scene)),
    h(
      "div",
      { class: "side" },
      h(
        "ul",
        { class: "players", "aria-label": t("page.players") },
        view.header.players.map((_, player) => playerCard(scene, game, player)),
      ),
      link(inForce(view.header), `#/rules/${view.game}`, { icon: "question", class: "quiet option in-force" }),
      h("div", { class: "recent" }, log(match, game, view.recent.slice(0, STEPS_BESIDE))),
    ),
    h("div", { class: "stage settles" }, game.stage(scene)),
    h(
      "div",
      { class: "desk" },
      h("div", { class: "controls settles" }, controls(scene, game)),
      h(
        "div",
        { class: "health" },
        view.refused.length > 0 && notice("warn", t("page.refused_lines", { count: view.refused.length })),
        table.demo &&
          notice(
            "plain",
            t("page.demo.running"),
            button(t("page.demo.leave"), () => api.delete("/api/demo")),
          ),
        health(table, view),
      ),
      tools(scene, game),
    ),
  ];
}

/**
 * A match opens with the rules that it is played by.
 * @param {Scene<View>} scene
 * @returns {import("./telling.js").Ruling}
 */
function banner({ table, match, view, draft }) {
  if (draft.refusal) return { before: [], next: draft.refusal, tone: isLearning(view) ? "slip" : "foul" };
  const told = ruling(match, table.call);
  const rules = { code: "page.rules.in_force", params: { rules: inForce(view.header) } };
  return view.lines === 0 && !table.call ? { ...told, before: [rules] } : told;
}

/** @param {Scene<View>} scene @param {Game<any>} game */
function controls(scene, game) {
  const { table, view } = scene;
  const filming = table.demo && "camera" in table.links && table.host;
  const own = view.status !== "playing" ? interval(scene) : filming ? filmScreen() : game.controls(scene);
  if (!table.call) return own;
  // A passing note must not move the buttons that hands know, but in a battle it may be all that shows the battle false.
  const first = leads(table.call) || (view.game === "bakugan" && view.battle);
  return first ? [callCard(table.call), own] : [own, callCard(table.call)];
}

/** @param {Scene<View>} scene @param {Game<any>} game @param {number} player */
function playerCard(scene, game, player) {
  const { view } = scene;
  const inTurn = view.status === "playing" && view.turn === player;
  const place = view.places.includes(player) ? (view.ranks?.[player] ?? 0) : 0;
  const hasLeft = !place && view.left.includes(player);
  return h(
    "li",
    {
      class: ["player", (inTurn || place === 1) && "ahead", hasLeft && "gone"],
      "data-colour": colourOf(view, player),
      "aria-current": inTurn,
    },
    h(
      "div",
      { class: "who" },
      playerBadge(player, colourOf(view, player)),
      h("b", { class: "named" }, view.header.players[player].name),
      inTurn && h("span", { class: "turn" }, icon("play")),
      place === 1 && icon("trophy"),
      place > 1 && h("span", { class: "tag", "aria-hidden": true }, `${place}.`),
      place > 0 && h("span", { class: "unseen" }, t("page.place", { place })),
    ),
    hasLeft ? h("span", { class: "muted" }, t("page.left")) : game.standing(scene, player),
  );
}

/**
 * What can be done while nobody is to play.
 * @param {Scene<View>} scene
 */
function interval({ table, match, view, act }) {
  const again = () => (table.demo ? showDemo(table.demo) : playAgain(match));
  const large = { class: "primary large" };
  return [
    view.status === "over"
      ? keyed("Enter", t(table.demo ? "page.demo.again" : "page.play_again"), again, { icon: "redo", ...large })
      : keyed("P", t("page.resume"), () => act({ do: "resume" }), { icon: "play", ...large }),
    link(t("page.new_match"), "#/new", { icon: "plus", class: "large" }),
  ];
}
