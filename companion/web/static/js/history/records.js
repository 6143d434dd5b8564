// The cards of the statistics screen that compare players.

import { attributeBadge } from "../draw/marks.js";
import { card, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t, word } from "../lib/words.js";
import { barRow, meter, share, shortList } from "./charts.js";
import { fairness } from "./fairness.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { BakuganRecord, Die, LudoRecord, Standing } from "./types.js" */

/** A part of a card that is about everybody, or about the player who is chosen above it. @template {Standing} Player @param {Player[]} players @param {(player?: Player) => Child} content */
function forChosen(players, content) {
  const filled = (/** @type {Player | undefined} */ player) => h("div", { class: "stack" }, content(player));
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    target.nextElementSibling?.replaceWith(filled(players.find(({ id }) => id === target.value)));
  /** @type {[string, string][]} */
  const names = players.map(({ id, name }) => [id, name]);
  return [
    select([["", t("stats.everybody")], ...names], { "aria-label": t("history.player"), onchange: choose }),
    filled(undefined),
  ];
}

/** @param {Standing[]} players */
export function headToHead(players) {
  const rank = new Map(players.map(({ id }, index) => [id, index]));
  const duels = (/** @type {Standing | undefined} */ chosen) =>
    (chosen ? [chosen] : players)
      .flatMap((one) => one.against.map((other) => ({ one, other })))
      .filter(({ one, other }) => chosen || Number(rank.get(one.id)) < Number(rank.get(other.id)))
      .sort((a, b) => b.other.ahead + b.other.behind - a.other.ahead - a.other.behind)
      .slice(0, chosen ? Infinity : 40)
      .map(({ one, other: { name, ahead, behind, level } }) =>
        h(
          "li",
          {},
          h("span", { class: "caption" }, one.name),
          h(
            "b",
            { class: "figure" },
            `${ahead} : ${behind}`,
            level && h("span", { class: "muted small" }, " · ", t("stats.drawn", { count: level })),
          ),
          h("span", { class: "caption" }, name),
          meter(ahead, ahead + behind),
        ),
      );
  return card(
    t("stats.head_to_head"),
    h("p", { class: "muted small" }, t("stats.head_to_head.about")),
    forChosen(players, (chosen) => shortList(duels(chosen), "duels", 5)),
  );
}

/** @template Item @param {Item[]} items @param {(item: Item) => number} value */
function descending(items, value) {
  return items.toSorted((a, b) => value(b) - value(a));
}

/** @param {LudoRecord[]} players */
export function captures(players) {
  const most = Math.max(...players.flatMap((one) => [one.captures, one.captured]));
  const row = (/** @type {LudoRecord} */ { name, captures, captured }) =>
    barRow(
      name,
      h("span", { class: "stack tight" }, meter(captures, most, "green"), meter(captured, most, "orange")),
      `${captures} : ${captured}`,
    );
  return card(
    t("stats.captures"),
    h(
      "div",
      { class: "row legend" },
      h("span", { "data-colour": "green" }, t("stats.captures.made")),
      h("span", { "data-colour": "orange" }, t("stats.captures.suffered")),
    ),
    shortList(descending(players, (one) => one.captures).map(row), "bars"),
  );
}

/** @param {Standing[]} players */
export function fouls(players) {
  const sorted = descending(players, (one) => one.fouls);
  const rows = sorted.map((one) => barRow(one.name, meter(one.fouls, sorted[0].fouls, "red"), one.fouls));
  return card(t("stats.fouls"), sorted[0].fouls ? shortList(rows, "bars") : h("p", {}, t("stats.fouls.none")));
}

/** @param {LudoRecord[]} players @param {Die} everybodys */
export function dieCard(players, everybodys) {
  return card(
    t("stats.die"),
    forChosen(players, (chosen) => fairness(chosen?.die ?? everybodys)),
  );
}

/** @param {BakuganRecord[]} players */
export function hitRates(players) {
  const rollers = players.filter(({ rolls }) => rolls);
  const rows = descending(rollers, ({ hits, rolls }) => hits / rolls).map(({ name, hits, rolls }) =>
    barRow(name, meter(hits, rolls), share(hits, rolls)),
  );
  return rows.length > 0 && card(t("stats.hit_rate"), shortList(rows, "bars"));
}

/** @param {BakuganRecord[]} players */
export function battles(players) {
  const fighters = players.flatMap((owner) => owner.bakugan.map((record) => ({ ...record, owner: owner.name })));
  const rows = descending(fighters, ({ won, lost }) => won - lost).map(({ name, attribute, g, owner, won, lost }) =>
    barRow(
      [
        name ?? (attribute ? word("attribute", attribute) : t("game.bakugan")),
        h("span", { class: "muted small" }, g !== null && `${g} G · `, owner),
      ],
      meter(won, won + lost),
      share(won, won + lost),
      attribute && attributeBadge(attribute),
    ),
  );
  return rows.length > 0 && card(t("stats.battles"), shortList(rows, "bars"));
}
