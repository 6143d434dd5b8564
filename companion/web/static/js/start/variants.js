// Which board, and which rules.

import { drawBoard } from "../draw/board.js";
import { button, card, field, link, select, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { t, word } from "../lib/words.js";
import { inForce } from "../play/rulebook.js";
import { order, useBoard } from "./plan.js";

/** @import { Board } from "../lib/types.js" */
/** @import { Offer, Plan } from "./plan.js" */
/** @import { Edit } from "./seats.js" */

/** @param {Plan} plan @param {Record<string, Board>} boards @param {Edit} edit */
export function boardCard(plan, boards, edit) {
  const colours = plan.seats.map((seat) => seat?.colour);
  const choice = (/** @type {string} */ name) =>
    button(
      [drawBoard(boards[name], colours, { "aria-hidden": true }), word("board", name)],
      () => edit(() => useBoard(plan, boards, name)),
      {
        "aria-pressed": name === plan.board,
        disabled: boards[name].seats.length < order(plan).length,
      },
    );
  return card(
    t("page.start.board"),
    h("div", { class: "boards" }, Object.keys(boards).map(choice)),
    plan.colours && h("p", { class: "muted small" }, t("camera.seen")),
    table?.host && link(t("camera.teach"), "#/teach", { icon: "camera", class: "quiet" }),
  );
}

/**
 * A preset sets the switches in which presets differ, and leaves the family's other house rules as they are.
 * @param {Plan} plan
 * @param {Offer["presets"]} presets
 * @param {string} name
 */
function choosePreset(plan, presets, name) {
  if (name === plan.rules) return;
  plan.rules = name;
  for (const [rule, value] of Object.entries(presets[name])) {
    if (Object.values(presets).some((other) => other[rule] !== value)) plan.switches[rule] = value;
  }
}

/** @param {Plan} plan @param {Offer} offer @param {Edit} edit */
export function rulesCard(plan, { presets, switches }, edit) {
  const preset = (/** @type {string} */ name) =>
    button(
      h(
        "span",
        { class: "stack tight" },
        h("b", {}, t(`preset.${name}`)),
        h("span", { class: "small muted" }, t(`preset.${name}.about`)),
      ),
      () => edit(() => choosePreset(plan, presets, name)),
      { class: "option", "aria-pressed": name === plan.rules },
    );
  const houseRule = (/** @type {string} */ name) => {
    const [label, hint, value] = [t(`switch.${name}`), t(`switch.${name}.about`), plan.switches[name]];
    const set = (/** @type {unknown} */ chosen) => edit(() => (plan.switches[name] = chosen));
    if (typeof value === "boolean") return toggle(label, value, set, { hint });
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => set(target.value);
    return field(
      label,
      select(
        switches[name].map((option) => [option, word(name, option)]),
        { value, onchange },
      ),
      hint,
    );
  };
  const changed = Object.keys(switches).filter((name) => plan.switches[name] !== presets[plan.rules][name]);
  return card(
    t("page.rules"),
    Object.keys(presets).map(preset),
    h(
      "details",
      {},
      h(
        "summary",
        {},
        t("page.start.house_rules"),
        " ",
        changed.length > 0 && [
          h("span", { class: "tag warn" }, t("page.start.changed", { count: changed.length })),
          h("span", { class: "small muted changes" }, inForce(plan)),
        ],
      ),
      h("div", { class: "stack" }, Object.keys(switches).map(houseRule)),
    ),
  );
}
