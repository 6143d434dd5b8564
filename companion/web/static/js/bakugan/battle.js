// A battle in three taps: one Bakugan, the other, and the card that was turned over.

import { colourOf, playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, form, iconButton, toggle } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { isStale, latest, send } from "../play/acting.js";
import { LETTERS, digit, keyed } from "../play/keys.js";
import { abilityLabel, askAbility, fetchDecks, saveAbility } from "./decks.js";
import { AT_A_GLANCE, pieceList } from "./finding.js";
import { alike, bakuganLabel, bonusField, bonusesIn, editBakugan, editNewGate, gateLabel } from "./pieces.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Bakugan, BakuganView, Battle, Gate, Known, Line, Match, Piece, Side } from "../lib/types.js" */
/** @import { Ability } from "./decks.js" */
/** @import { Member } from "../start/plan.js" */
/** @import { Scene } from "../play/scene.js" */

/** The rest of a long collection is found by searching. */
const MOST_OFFERS = 12;

/** The actions that leave a battle the same battle. */
const ASIDES = ["name", "boost", "foul", "pause", "resume"];

/** As last fetched, so that the buttons are there while it is fetched again. @type {Piece[]} */
let collection = [];
/** @type {Ability[]} */
let abilityCards = [];

/** @param {Scene<BakuganView>} scene @param {Battle} battle */
export function battlePad(scene, battle) {
  const { draft, choose } = scene;
  if (!draft.fetching) {
    draft.fetching = Promise.all([api.get("/api/collection"), fetchDecks()]).then(([pieces, decks]) => {
      [collection, abilityCards] = [pieces, decks.abilities];
      choose({});
    });
  }
  const asked =
    battle.sides.find((side) => side.player === draft.renaming) ?? battle.sides.find((side) => !isWhole(side));
  return [
    asked ? whichBakugan(scene, asked) : whichCard(scene, battle),
    h("h3", { class: "muted" }, t("page.battle.no_numbers")),
    h(
      "div",
      { class: "pair winners" },
      battle.sides.map((side, index) => declareWinner(scene, side, LETTERS[index])),
    ),
  ];
}

/**
 * Sends a line from a dialog. What other devices have added to the same battle meanwhile does not make it stale.
 * @param {Match} match
 * @param {Line} line
 */
function sendToBattle(match, line) {
  const opening = (/** @type {Match} */ { view }) => view.recent.find((step) => !ASIDES.includes(step.line.do))?.index;
  return send(opening(latest(match)) === opening(match) ? latest(match) : match, line);
}

/**
 * The button beside a Bakugan that says it is another.
 * @param {Scene<BakuganView>} scene
 * @param {Side} side
 */
export function renamer({ view, choose }, side) {
  const label = t("page.battle.rename", { name: side.name ?? side.g });
  return (
    view.status === "playing" && isWhole(side) && iconButton("edit", label, () => choose({ renaming: side.player }))
  );
}

/** @param {Known} known @returns {known is Bakugan} */
function isWhole(known) {
  return known.attribute !== null && known.g !== null;
}

/**
 * The team comes first, even one that the log holds to be used: the log may be wrong.
 * @param {Scene<BakuganView>} scene
 * @param {Side} side
 */
function whichBakugan({ table, match, view, act }, { player, likely, attribute }) {
  const { id, name: owner } = view.header.players[player];
  const question = t("page.battle.which", { player: owner });
  const team = view.teams[player].bakugan;
  const name = (/** @type {Line} */ facts) => act({ do: "name", player, ...facts });
  const fromCollection = (/** @type {Member} */ { id, name: called, attribute, g }) =>
    sendToBattle(match, { do: "name", player, name: called, attribute, g, piece: id });

  /** @type {Member[]} */
  const spare = collection.filter((piece) => piece.kind === "bakugan").filter((piece) => !team.some(alike(piece)));
  const atHand = team.every(isWhole)
    ? []
    : spare.filter((piece) => !piece.owner || piece.owner_id === id || piece.owner === owner);
  const options = [
    ...team.flatMap((one, bakugan) => {
      const note = !likely?.includes(bakugan) && t("page.battle.elsewhere");
      return isWhole(one) ? [{ label: bakuganLabel(one, note), pick: () => name({ bakugan }) }] : [];
    }),
    ...atHand.map((piece) => ({ label: bakuganLabel(piece), pick: () => fromCollection(piece) })),
  ];

  /** @param {Bakugan} piece */
  async function addNew(piece) {
    // With `match`, a piece that turns out to be mistyped leaves the collection again.
    const kept = { kind: "bakugan", owner, ...piece, match: match.id };
    await fromCollection(table.demo ? piece : await api.post("/api/collection", kept));
  }

  async function another() {
    const playing = view.teams.flatMap(({ bakugan }) => bakugan);
    const rest = spare.filter((piece) => !playing.some(alike(piece)));
    const allOffered = options.length <= AT_A_GLANCE && rest.every((piece) => atHand.includes(piece));
    const chosen =
      allOffered ||
      (await dialog(question, (close) => [
        pieceList(rest, (piece) => button(bakuganLabel(piece, piece.owner), () => close(piece), { class: "option" }))
          .element,
        button(t("page.collection.add_bakugan"), () => close(true), { icon: "plus", class: "primary" }),
      ]));
    if (chosen)
      await (chosen === true
        ? editBakugan({ owner, attribute: attribute ?? undefined }, addNew)
        : fromCollection(chosen));
  }

  return [
    h("h2", { class: "asking" }, playerBadge(player, colourOf(view, player)), question),
    offers("bakugan", options),
    keyed("N", t(options.length ? "page.battle.another" : "page.battle.describe"), another, {
      icon: options.length > AT_A_GLANCE ? "search" : "plus",
      class: [!options.length && "primary large"],
    }),
  ];
}

/** @param {string} kind @param {{label: Child, pick: () => unknown}[]} options */
function offers(kind, options) {
  const offer = (/** @type {typeof options[0]} */ { label, pick }, /** @type {number} */ index) =>
    keyed(digit(index), label, () => void pick(), { class: "option" });
  return (
    options.length > 0 && h("div", { class: "offers", "data-key": kind }, options.slice(0, MOST_OFFERS).map(offer))
  );
}

/** @param {Scene<BakuganView>} scene @param {Battle} battle */
function whichCard(scene, battle) {
  const { table, match, view, act } = scene;
  const { attributes } = battle;
  const gates = collection.filter((piece) => piece.kind === "gate");
  const question = t(gates.length ? "page.battle.which_card" : "page.battle.bonuses");
  const reveal = (/** @type {Gate} */ { name, bonus }) => ({ do: "reveal", card: name, bonus });
  const isWatched = "camera" in table.links && !table.demo;
  /** The battle is not held up for the camera's sake, and at a club only the host teaches it. */
  const keepFace = (/** @type {Piece} */ { id }) =>
    void (isWatched && api.post("/api/camera/faces", { piece: id }).catch(Boolean));
  const pick = (/** @type {Piece & Gate} */ gate) => (keepFace(gate), reveal(gate));
  async function addNew() {
    const save = (/** @type {Gate} */ facts) => api.post("/api/collection", { kind: "gate", ...facts });
    const gate = await editNewGate(gates, null, save);
    if (!gate) return;
    const line = pick(gate);
    // The winner may have taken the card meanwhile.
    await sendToBattle(match, line).catch((error) => isStale(error) || Promise.reject(error));
  }
  const search = () =>
    dialog(question, (close) => {
      const entry = (/** @type {Piece & Gate} */ gate) =>
        button(gateLabel(gate, attributes), () => sendToBattle(match, pick(gate)).then(close), { class: "option" });
      return pieceList(gates, entry).element;
    });
  return [
    view.actions.includes("boost") && abilities(scene, battle),
    h(
      "div",
      { class: "asking" },
      h("h2", { class: "grow" }, question),
      gates.length > AT_A_GLANCE && iconButton("search", t("collection.search"), search, { class: "square" }),
    ),
    offers(
      "gates",
      gates.map((gate) => ({ label: gateLabel(gate, attributes), pick: () => act(pick(gate)) })),
    ),
    // The camera will know the card again, whoever fights on it, so all six bonuses are wanted.
    isWatched
      ? keyed("N", t("field.face.new"), addNew, { icon: "plus", class: "primary" })
      : form(
          (values) => act({ do: "reveal", bonus: bonusesIn(values) }),
          h(
            "div",
            { class: "bonuses" },
            attributes.map((attribute) => bonusField(attribute)),
            h("button", { class: "primary" }, t("page.battle.decide")),
          ),
        ),
  ];
}

/** @param {Scene<BakuganView>} scene @param {Battle} battle */
function abilities({ table, match, view, act }, { sides, lowest }) {
  const boost = (/** @type {Side} */ { player }) => {
    const title = t("page.battle.boost_for", { player: view.header.players[player].name });
    const ask = () =>
      askAbility(title, false, async ({ g, name }) => {
        await sendToBattle(match, { do: "boost", player, g, name: name || null });
        if (name && !table.demo) await saveAbility({ g, name });
      });
    return button([playerBadge(player, colourOf(view, player)), "±G"], ask, { "aria-label": `${title} ±G`, title });
  };
  const low = toggle(t("page.battle.lowest"), lowest, (on) => act({ do: "boost", lowest: on }));
  const saved = (/** @type {Ability} */ ability) =>
    h(
      "div",
      { class: "row" },
      abilityLabel(ability),
      sides.map(({ player }) =>
        button(playerBadge(player, colourOf(view, player)), () => act({ do: "boost", player, ...ability }), {
          "aria-label": `${ability.name}: ${view.header.players[player].name}`,
        }),
      ),
    );
  return [
    h("div", { class: "abilities" }, sides.map(boost), low),
    abilityCards.length > 0 && h("div", { class: "ability-cards" }, abilityCards.map(saved)),
  ];
}

/** @param {Scene<BakuganView>} scene @param {Side} side @param {string} key */
function declareWinner({ view, act }, { player }, key) {
  const { name } = view.header.players[player];
  const label = [
    playerBadge(player, colourOf(view, player)),
    h("span", { class: "named", "aria-hidden": true }, name),
    h("span", { class: "unseen" }, t("page.battle.wins", { player: name })),
  ];
  return keyed(key, label, () => act({ do: "reveal", winner: player }));
}
