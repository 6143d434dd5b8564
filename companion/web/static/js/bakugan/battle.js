// A battle in three taps: one Bakugan, the other, and the card that was turned over.

import { colourOf, playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, field, form, iconButton, toggle } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { latest, send } from "../play/acting.js";
import { LETTERS, digit, keyed } from "../play/keys.js";
import { AT_A_GLANCE, pieceList } from "./finding.js";
import { alike, bakuganLabel, bonusField, bonusesIn, editBakugan, gInput, gateLabel, nameInput } from "./pieces.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Bakugan, BakuganView, Battle, Gate, Known, Line, Match, Piece, Side } from "../lib/types.js" */
/** @import { Member } from "../start/plan.js" */
/** @import { Scene } from "../play/scene.js" */

/** The rest of a long collection is found by searching. */
const MOST_OFFERS = 12;

/** The actions that leave a battle the same battle. */
const ASIDES = ["name", "boost", "foul", "pause", "resume"];

/** As last fetched, so that the buttons are there while it is fetched again. @type {Piece[]} */
let collection = [];

/** @param {Scene<BakuganView>} scene @param {Battle} battle */
export function battlePad(scene, battle) {
  const { draft, choose } = scene;
  if (!draft.fetching) {
    draft.fetching = api.get("/api/collection").then((pieces) => {
      collection = pieces;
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
function whichBakugan({ table, match, view, act }, { player, likely }) {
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
    if (chosen) await (chosen === true ? editBakugan({ owner }, addNew) : fromCollection(chosen));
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
  const { match, view, act } = scene;
  const { attributes } = battle;
  const gates = collection.filter((piece) => piece.kind === "gate");
  const question = t(gates.length ? "page.battle.which_card" : "page.battle.bonuses");
  const reveal = (/** @type {Gate} */ { name, bonus }) => ({ do: "reveal", card: name, bonus });
  const search = () =>
    dialog(question, (close) => {
      const entry = (/** @type {Gate} */ gate) =>
        button(gateLabel(gate, attributes), () => sendToBattle(match, reveal(gate)).then(close), { class: "option" });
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
      gates.map((gate) => ({ label: gateLabel(gate, attributes), pick: () => act(reveal(gate)) })),
    ),
    form(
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
function abilities({ match, view, act }, { sides, lowest }) {
  const boost = (/** @type {Side} */ { player }) => {
    const title = t("page.battle.boost_for", { player: view.header.players[player].name });
    const ask = () =>
      dialog(title, (close) =>
        form(
          async ({ g, name }) =>
            close(await sendToBattle(match, { do: "boost", player, g: Number(g), name: name.trim() || null })),
          h(
            "div",
            { class: "pair" },
            field(t("page.battle.boost_g"), gInput({ name: "g", required: true, autofocus: true })),
            field(t("page.name_optional"), nameInput("", false)),
          ),
          h("div", { class: "row end" }, h("button", { class: "primary" }, t("page.save"))),
        ),
      );
    return button([playerBadge(player, colourOf(view, player)), "±G"], ask, { "aria-label": `${title} ±G`, title });
  };
  const low = toggle(t("page.battle.lowest"), lowest, (on) => act({ do: "boost", lowest: on }));
  return h("div", { class: "abilities" }, sides.map(boost), low);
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
