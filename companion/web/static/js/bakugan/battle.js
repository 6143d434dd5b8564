// A battle in three taps: one Bakugan, the other, and the card that was turned over.

import { colourOf, playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, field, form, toggle } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { latest, send } from "../play/acting.js";
import { LETTERS, digit, keyed } from "../play/keys.js";
import { alike, bakuganLabel, bonusField, bonusesIn, editBakugan, gInput, gateLabel, nameInput } from "./pieces.js";

/** @import { Bakugan, BakuganView, Battle, Known, Line, Match, Piece, Side } from "../lib/types.js" */
/** @import { Scene } from "../play/scene.js" */

/** The actions that leave a battle the same battle. */
const ASIDES = ["name", "boost", "foul", "pause", "resume"];

/** As last fetched, so that the buttons are there while it is fetched again. @type {Piece[]} */
let collection = [];

/** @param {Scene<BakuganView>} scene @param {Battle} battle */
export function battlePad(scene, battle) {
  const { view, draft, choose } = scene;
  if (!draft.fetching) {
    draft.fetching = api.get("/api/collection").then((pieces) => {
      collection = pieces;
      choose({});
    });
  }
  const asked =
    battle.sides.find((side) => side.player === draft.renaming) ?? battle.sides.find((side) => !isWhole(side));
  return [
    asked
      ? whichBakugan(scene, asked)
      : [view.actions.includes("boost") && abilities(scene, battle), whichCard(scene, battle)],
    h("h3", { class: "muted" }, t("page.battle.no_numbers")),
    h(
      "div",
      { class: "pair" },
      battle.sides.map((side, index) => declareWinner(scene, side, LETTERS[index])),
    ),
    !asked &&
      h(
        "div",
        { class: "pair" },
        battle.sides.map((side) =>
          button(t("page.battle.rename", { name: side.name ?? side.g }), () => choose({ renaming: side.player }), {
            class: "quiet small",
          }),
        ),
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
  const owner = view.header.players[player].name;
  const team = view.teams[player].bakugan;
  const name = (/** @type {Line} */ facts) => act({ do: "name", player, ...facts });
  const fromCollection = (/** @type {Bakugan} */ { name: called, attribute, g }) =>
    sendToBattle(match, { do: "name", player, name: called, attribute, g });

  /** @type {Bakugan[]} */
  const spare = collection.filter((piece) => piece.kind === "bakugan").filter((piece) => !team.some(alike(piece)));
  const atHand = team.every(isWhole) ? [] : spare.filter((piece) => !piece.owner || piece.owner === owner);
  const options = [
    ...team.flatMap((one, bakugan) => {
      const note = !likely?.includes(bakugan) && t("page.battle.elsewhere");
      return isWhole(one) ? [{ label: bakuganLabel(one, note), pick: () => name({ bakugan }) }] : [];
    }),
    ...atHand.map((piece) => ({ label: bakuganLabel(piece), pick: () => void fromCollection(piece) })),
  ];

  /** @param {Bakugan} piece */
  async function addNew(piece) {
    if (!table.demo) await api.post("/api/collection", { kind: "bakugan", owner, ...piece });
    await fromCollection(piece);
  }

  async function another() {
    const playing = view.teams.flatMap(({ bakugan }) => bakugan);
    const rest = spare.filter((piece) => !atHand.includes(piece) && !playing.some(alike(piece)));
    const chosen =
      !rest.length ||
      (await dialog(t("page.collection"), (close) => [
        button(t("page.collection.add_bakugan"), () => close(true), { icon: "plus", class: "primary" }),
        rest.map((piece) => button(bakuganLabel(piece, piece.owner), () => close(piece), { class: "option" })),
      ]));
    if (chosen) await (chosen === true ? editBakugan({ owner }, addNew) : fromCollection(chosen));
  }

  return [
    h(
      "h2",
      { class: "asking" },
      playerBadge(player, colourOf(view, player)),
      t("page.battle.which", { player: owner }),
    ),
    options.map(({ label, pick }, index) => keyed(digit(index), label, pick, { class: "option" })),
    keyed("N", t(options.length ? "page.battle.another" : "page.battle.describe"), another, {
      icon: "plus",
      class: [!options.length && "primary large"],
    }),
  ];
}

/** @param {Scene<BakuganView>} scene @param {Battle} battle */
function whichCard({ act }, { attributes }) {
  const gates = collection.filter((piece) => piece.kind === "gate");
  return [
    h("h2", {}, t(gates.length ? "page.battle.which_card" : "page.battle.bonuses")),
    gates.map((gate, index) =>
      keyed(
        digit(index),
        gateLabel(gate, attributes),
        () => act({ do: "reveal", card: gate.name, bonus: gate.bonus }),
        { class: "option" },
      ),
    ),
    form(
      (values) => act({ do: "reveal", bonus: bonusesIn(values) }),
      h(
        "div",
        { class: "pair" },
        attributes.map((attribute) => bonusField(attribute)),
      ),
      h("button", { class: "primary" }, t("page.battle.decide")),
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
    return button([playerBadge(player, colourOf(view, player)), t("page.battle.boost")], ask, { "aria-label": title });
  };
  return [
    h("div", { class: "pair" }, sides.map(boost)),
    toggle(t("page.battle.lowest"), lowest, (on) => act({ do: "boost", lowest: on })),
  ];
}

/** @param {Scene<BakuganView>} scene @param {Side} side @param {string} key */
function declareWinner({ view, act }, { player }, key) {
  const { name } = view.header.players[player];
  const label = [
    playerBadge(player, colourOf(view, player)),
    h("span", { class: "clipped", "aria-hidden": true }, name),
    h("span", { class: "unseen" }, t("page.battle.wins", { player: name })),
  ];
  return keyed(key, label, () => act({ do: "reveal", winner: player }));
}
