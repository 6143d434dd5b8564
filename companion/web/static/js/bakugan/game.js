// Bakugan on the table screen.

import { drawArena } from "../draw/arena.js";
import { drawBall, drawField, slotsShown } from "../draw/field.js";
import { colourOf } from "../draw/marks.js";
import { button, choices } from "../lib/controls.js";
import { h, svg } from "../lib/dom.js";
import { say, t } from "../lib/words.js";
import { answer } from "../play/acting.js";
import { digit, keyed } from "../play/keys.js";
import { happenings } from "../play/telling.js";
import { battlePad, renamer } from "./battle.js";
import { arrangeField, dragBall } from "./placing.js";

/** @import { Ball, BakuganView, Line } from "../lib/types.js" */
/** @import { Game, Scene } from "../play/scene.js" */

const ZONES = ["ready", "standing", "used"];
const CARD_PLACES = [0, 1, 2];

/** @type {Game<BakuganView>} */
export const BAKUGAN = { stage, controls, standing, otherRolls, arrange: arrangeField };

/** @param {Scene<BakuganView>} scene */
function stage(scene) {
  const { view } = scene;
  const { call } = scene.table;
  const pointedAt = call?.params?.slots ?? [];
  if (view.battle && !pointedAt.length)
    return drawArena(view, view.battle.sides, undefined, (side) => renamer(scene, side));
  const result = happenings(scene.match).findLast((event) => event.params?.sides)?.params;
  const slot = (/** @type {number} */ index) => {
    const open = meaningOf(scene, index);
    const props = open ? { role: "button", tabindex: 0, "aria-keyshortcuts": digit(index), ...open } : { role: "img" };
    return { ...props, class: [open?.class, pointedAt.includes(index) && "target"].filter(Boolean).join(" ") };
  };
  const letter = (/** @type {number} */ index) =>
    call?.choices.find(({ params }) => params?.slot === index)?.params?.mark;
  const ball = (/** @type {number} */ index, /** @type {number} */ place) => {
    const [player, bakugan] = view.field[index][place];
    return dragBall(scene, player, { zone: "standing", slot: index, bakugan });
  };
  return [
    result && drawArena(view, result.sides, result.who),
    !(result && view.status === "over") && drawField(view, { slot, ball, letter }),
  ];
}

/**
 * What a tap on a slot says now, if anything.
 * @param {Scene<BakuganView>} scene
 * @param {number} slot
 */
function meaningOf({ table: { call }, view, draft, act, choose }, slot) {
  const { lay, roll, shift } = view;
  /** @param {string} kind @param {string} label @param {() => unknown} onclick */
  const means = (kind, label, onclick) => ({ class: kind, "aria-label": label, onclick });
  if (view.status !== "playing") return null;
  const offered = call?.choices.findIndex(({ params }) => params?.slot === slot) ?? -1;
  if (call && offered >= 0) return means("target", say(call.choices[offered]), () => answer(call, offered));
  if (shift?.slots.includes(slot)) {
    return means("target", t("page.bakugan.shift_here"), () => act({ do: "shift", player: shift.player, slot }));
  }
  if (roll?.lift.includes(slot) && draft.lifted === undefined) {
    return means("target", t("page.bakugan.lift_here"), () => choose({ lifted: slot }));
  }
  if (roll?.slots.includes(slot) && !mustChooseLift(view, draft)) {
    return means("open", t("page.bakugan.landed_here"), () => act(rollLine(roll.player, slot, draft.lifted)));
  }
  if (lay?.slots.includes(slot)) {
    const kind = lay.adjacent.includes(slot) ? "free near" : "free";
    return means(kind, t("page.bakugan.lay_here"), () => act({ do: "gate", player: lay.player, slot }));
  }
  return null;
}

/** @param {BakuganView} view @param {Record<string, any>} draft */
function mustChooseLift({ roll }, draft) {
  return Boolean(roll?.lift.length) && draft.lifted === undefined;
}

/**
 * Which Bakugan it was is asked only at a battle.
 * @param {number} player
 * @param {number | null} slot
 * @param {number} [from]
 */
function rollLine(player, slot, from) {
  return { do: "roll", player, bakugan: null, slot, from };
}

/** @param {Scene<BakuganView>} scene */
function controls(scene) {
  const { view, draft, act, choose } = scene;
  const { roll, lay, shift, battle } = view;
  if (battle) return battlePad(scene, battle);
  const prompt = (/** @type {string} */ code) => h("h2", {}, t(code));
  if (shift) return prompt("page.bakugan.tap_shift");
  if (!roll) return prompt("page.bakugan.tap_lay");
  /** @type {[number, string][]} */
  const lifts = roll.lift.map((slot) => [slot, t("page.bakugan.card", { number: slot + 1 })]);
  return [
    lifts.length > 0 && [
      prompt("page.bakugan.tap_lift"),
      choices(t("page.bakugan.tap_lift"), lifts, draft.lifted, (lifted) => choose({ lifted })),
    ],
    !mustChooseLift(view, draft) && [
      prompt("page.bakugan.tap_roll"),
      keyed("Space", t("page.bakugan.miss"), () => act(rollLine(roll.player, null, draft.lifted)), {
        icon: "close",
        class: "primary large miss",
      }),
      lay && h("p", { class: "muted small" }, t("page.bakugan.may_lay")),
    ],
  ];
}

/**
 * The cards won, and the three zones.
 * @param {Scene<BakuganView>} scene
 * @param {number} player
 */
function standing(scene, player) {
  const { view } = scene;
  const { balls } = view.teams[player];
  const drawn = (/** @type {Ball} */ ball) =>
    svg(
      "svg",
      {
        viewBox: "-33 -33 68 68",
        role: "img",
        "aria-label": ball.name ?? t("page.bakugan"),
        ...dragBall(scene, player, ball),
      },
      drawBall(player, colourOf(view, player), ball.attribute),
    );
  const zone = (/** @type {string} */ name) =>
    h(
      "div",
      { class: ["zone", name], "data-zone": name !== "standing" && name, title: t(`page.zone.${name}`) },
      h("span", {}, t(`page.zone.${name}`)),
      h("div", {}, balls.filter((ball) => ball.zone === name).map(drawn)),
    );
  return [
    h(
      "div",
      { class: "trophies", role: "img", "aria-label": t("page.cards_won", { count: view.won[player] }) },
      CARD_PLACES.map((place) => h("i", { class: [place < view.won[player] && "won"] })),
    ),
    h("div", { class: "zones" }, ZONES.map(zone)),
  ];
}

/** @param {BakuganView} view @param {Line} roll @param {(change: Line) => unknown} correct */
function otherRolls(view, roll, correct) {
  const choice = (/** @type {number | null} */ slot) =>
    button(
      slot === null ? t("page.bakugan.miss") : t("page.bakugan.card", { number: slot + 1 }),
      () => correct({ slot }),
      { disabled: slot === roll.slot },
    );
  return h("div", { class: "row" }, [null, ...slotsShown(view).map(({ slot }) => slot)].map(choice));
}
