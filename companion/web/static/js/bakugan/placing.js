// Putting a ball where it really is, by a drag or in the dialog.

import { slotsShown } from "../draw/field.js";
import { colourOf, playerBadge } from "../draw/marks.js";
import { field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { amended, arrange } from "../play/arranging.js";
import { draggable } from "../play/dragging.js";

/** @import { Ball, BakuganView, Line, Match } from "../lib/types.js" */
/** @import { Scene } from "../play/scene.js" */

/** "ready", "used", or a slot's number. @typedef {string} Place */

/** @param {Pick<Ball, "zone" | "slot">} ball @returns {Place} */
function placeOf({ zone, slot }) {
  return String(slot ?? zone);
}

/**
 * @param {Line} position
 * @param {number} player
 * @param {number | null} bakugan
 * @param {Place} from
 * @param {Place} to
 */
function moveBall(position, player, bakugan, from, to) {
  if (from === to) return;
  /** @type {{field: Record<string, (number | null)[][]>, used: (number | null)[][]}} */
  const { field, used } = /** @type {any} */ (position);
  if (from === "used") used[player].splice(used[player].indexOf(bakugan), 1);
  else
    field[from]?.splice(
      field[from].findLastIndex((ball) => ball[0] === player && ball[1] === bakugan),
      1,
    );
  if (to === "used") used[player].push(bakugan);
  else if (to !== "ready") (field[to] ??= []).push([player, bakugan]);
}

/**
 * The roll or shift that a drag stands for, whether or not the rules allow it.
 * @param {BakuganView} view
 * @param {number} player
 * @param {Pick<Ball, "zone" | "slot" | "bakugan">} ball
 * @param {Place} to
 * @returns {Line | undefined}
 */
function playOf({ roll, shift }, player, ball, to) {
  if (to === "ready") return;
  const slot = to === "used" ? null : Number(to);
  const rolled = { do: "roll", player, bakugan: ball.bakugan, slot };
  if (shift?.from === ball.slot && slot !== null) return { do: "shift", player, slot };
  if (roll?.player === player && ball.slot !== null && roll.lift.includes(ball.slot))
    return { ...rolled, from: ball.slot };
  if (ball.zone === "ready" && (slot !== null || roll?.player === player)) return rolled;
}

/**
 * A drag that is a roll or a shift is refereed; any other corrects the log.
 * @param {Scene<BakuganView>} scene
 * @param {number} player
 * @param {Pick<Ball, "zone" | "slot" | "bakugan">} ball
 */
export function dragBall({ view, act }, player, ball) {
  /** @param {PointerEvent} end */
  function drop({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY)?.closest("[data-slot], [data-zone]");
    const [from, to] = [placeOf(ball), under?.getAttribute("data-slot") ?? under?.getAttribute("data-zone")];
    if (!to || to === from) return;
    const position = structuredClone(view.position);
    moveBall(position, player, ball.bakugan, from, to);
    act(playOf(view, player, ball, to) ?? amended(view, position));
  }
  if (view.status !== "playing") return {};
  return draggable(() => ({ look: playerBadge(player, colourOf(view, player)), drop }));
}

/** @param {Match} match */
export function arrangeField(match) {
  const view = /** @type {BakuganView} */ (match.view);
  const slots = slotsShown(view).map(({ slot }) => slot);
  /** @type {[string, string][]} */
  const cards = slots.map((slot) => [String(slot), t("page.bakugan.card", { number: slot + 1 })]);
  /** @type {[string, string][]} */
  const places = [["ready", t("page.zone.ready")], ["used", t("page.zone.used")], ...cards];
  const count = (/** @type {string} */ name, /** @type {number} */ value) =>
    select(
      ["0", "1", "2", "3"].map((n) => [n, n]),
      { name, value: String(value) },
    );

  const fieldsOf = (/** @type {number} */ player) => [
    view.teams[player].balls.map((ball, index) =>
      field(ball.name ?? t("page.bakugan"), select(places, { name: `${player}:${index}`, value: placeOf(ball) })),
    ),
    field(t("page.bakugan.won"), count(`won ${player}`, view.won[player])),
    field(t("page.bakugan.hand"), count(`hand ${player}`, view.teams[player].hand)),
  ];
  const card = (/** @type {number} */ slot) =>
    h(
      "label",
      { class: "button" },
      h("input", { class: "unseen", type: "checkbox", name: `card ${slot}`, checked: slot in view.field }),
      slot + 1,
    );

  /**
   * A card stays while a ball is on it.
   * @param {Record<string, string>} values
   */
  function read(values) {
    const position = structuredClone(view.position);
    for (const [player, { balls }] of view.teams.entries()) {
      for (const [index, ball] of balls.entries())
        moveBall(position, player, ball.bakugan, placeOf(ball), values[`${player}:${index}`]);
    }
    for (const slot of slots) {
      if (`card ${slot}` in values) position.field[slot] ??= [];
      else if (!position.field[slot]?.length) delete position.field[slot];
    }
    const counts = (/** @type {string} */ name) => view.teams.map((_, player) => Number(values[`${name} ${player}`]));
    const changed = (/** @type {number[]} */ now, /** @type {number[]} */ was) =>
      `${now}` === `${was}` ? undefined : now;
    const hands = view.teams.map(({ hand }) => hand);
    return { ...position, won: changed(counts("won"), view.won), hands: changed(counts("hand"), hands) };
  }

  return arrange(
    match,
    fieldsOf,
    read,
    h("fieldset", {}, h("legend", {}, t("page.bakugan.cards_on_field")), h("div", { class: "row" }, slots.map(card))),
  );
}
