// Teams that are saved by name, and ability cards.

import { attributeBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, card, field, iconButton } from "../lib/controls.js";
import { toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { signed, t } from "../lib/words.js";
import { editor, gInput, nameInput } from "./pieces.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Member } from "../start/plan.js" */

/** @typedef {{name: string, bakugan: Member[]}} Team */
/** @typedef {{name: string, g: number}} Ability */
/** @typedef {{teams: Team[], abilities: Ability[]}} Decks */

/** A file that cannot be read must not keep anybody from playing. @returns {Promise<Decks>} */
export function fetchDecks() {
  return api.get("/api/decks").catch((error) => {
    toast(error.message, "warn");
    return { teams: [], abilities: [] };
  });
}

/** @param {Team} team */
export function teamLabel({ name, bakugan }) {
  return [h("b", { class: "grow" }, name), bakugan.map(({ attribute }) => attributeBadge(attribute))];
}

/** @param {Ability} ability */
export function abilityLabel({ name, g }) {
  return [h("b", { class: "grow" }, name), `${signed(g)} G`];
}

/** @param {Member[]} bakugan */
export function saveTeam(bakugan) {
  const save = (/** @type {Record<string, string>} */ { name }) => api.post("/api/decks/teams", { name, bakugan });
  return editor(t("deck.save_team"), null, field(t("page.name"), nameInput()), save);
}

/** @param {string} title @param {boolean} needsName @param {(ability: Ability) => unknown} save */
export function askAbility(title, needsName, save) {
  const fields = h(
    "div",
    { class: "pair" },
    field(t("page.battle.boost_g"), gInput({ name: "g", required: true, autofocus: true })),
    field(t(needsName ? "page.name" : "page.name_optional"), nameInput("", needsName)),
  );
  return editor(title, null, fields, ({ g, name }) => save({ g: Number(g), name: name.trim() }));
}

/** @param {Ability} ability */
export function saveAbility(ability) {
  return api.post("/api/decks/abilities", ability);
}

/** For the collection's screen. @param {Decks} decks @param {() => unknown} onchange */
export function deckCards({ teams, abilities }, onchange) {
  /** @param {string} kind @param {{name: string}} saved @param {Child} label */
  function entry(kind, saved, label) {
    async function remove() {
      await api.delete(`/api/decks/${kind}?name=${encodeURIComponent(saved.name)}`);
      await onchange();
      const restore = button(t("page.undo"), () => api.post(`/api/decks/${kind}`, saved).then(onchange));
      toast(t("page.collection.removed", { name: saved.name }), "plain", restore);
    }
    return h("div", { class: "row" }, label, iconButton("trash", `${t("page.delete")}: ${saved.name}`, remove));
  }
  const add = () => askAbility(t("deck.add_ability"), true, saveAbility).then(onchange);
  return [
    card(
      t("deck.teams"),
      teams.map((team) => entry("teams", team, teamLabel(team))),
      !teams.length && h("p", { class: "muted" }, t("deck.teams.hint")),
    ),
    card(
      t("deck.abilities"),
      h("p", { class: "muted" }, t("deck.abilities.hint")),
      button(t("deck.add_ability"), add, { icon: "plus" }),
      abilities.map((ability) => entry("abilities", ability, abilityLabel(ability))),
    ),
  ];
}
