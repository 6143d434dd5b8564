// Bakugan and gate cards as a player sees and enters them.

import { button, field, form } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { signed, t, word } from "../lib/words.js";
import { ATTRIBUTES, attributeBadge } from "../draw/marks.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Bakugan, Gate, Known } from "../lib/types.js" */

/**
 * A test for Bakugan that cannot be told from this one.
 * @param {Known} one
 */
export function alike(one) {
  return (/** @type {Known} */ other) =>
    other.name === one.name && other.attribute === one.attribute && other.g === one.g;
}

/** @param {Bakugan} bakugan @param {Child} [note] */
export function bakuganLabel({ name, attribute, g }, note) {
  const facts = h("span", { class: "small muted" }, `${word("attribute", attribute)} · ${g} G`, note && [" · ", note]);
  return [
    attributeBadge(attribute),
    h("span", { class: "stack tight grow" }, h("b", {}, name ?? word("attribute", attribute)), facts),
  ];
}

/** @param {Gate} gate @param {string[]} [attributes] The bonuses to show. */
export function gateLabel({ name, bonus }, attributes = ATTRIBUTES.filter((attribute) => bonus[attribute])) {
  const one = (/** @type {string} */ attribute) =>
    h(
      "span",
      { class: "bonus" },
      attributeBadge(attribute),
      h("span", { class: "unseen" }, word("attribute", attribute)),
      signed(bonus[attribute] ?? 0),
    );
  return h(
    "span",
    { class: "stack tight grow" },
    h("b", {}, name),
    h("span", { class: "row small" }, attributes.map(one)),
  );
}

/**
 * A whole number of G. It has no `inputmode`, since a phone's digit pad lacks the minus.
 * @param {Props} props
 */
export function gInput(props) {
  return h("input", { type: "number", min: -9999, max: 9999, placeholder: "0", ...props });
}

/** @param {string} [value] @param {boolean} [required] */
export function nameInput(value, required = true) {
  return h("input", { name: "name", value, required, maxlength: 64, pattern: ".*\\S.*", autocomplete: "off" });
}

/** @param {string} attribute @param {number} [value] */
export function bonusField(attribute, value) {
  const input = gInput({ name: attribute, value: value || null, "aria-label": t("page.bonus_for", { attribute }) });
  return field([attributeBadge(attribute), word("attribute", attribute)], input);
}

/** @param {Record<string, string>} values Of a form with bonus fields. */
export function bonusesIn(values) {
  return Object.fromEntries(
    ATTRIBUTES.filter((name) => Number(values[name])).map((name) => [name, Number(values[name])]),
  );
}

/** @param {Partial<Bakugan>} known @param {(bakugan: Bakugan) => unknown} save @param {() => unknown} [remove] */
export function editBakugan(known, save, remove) {
  const choice = (/** @type {string} */ attribute) =>
    h(
      "label",
      { class: "button" },
      h("input", {
        class: "unseen",
        type: "radio",
        name: "attribute",
        value: attribute,
        required: true,
        checked: attribute === known.attribute,
      }),
      attributeBadge(attribute),
      word("attribute", attribute),
    );
  const fields = [
    h("div", { class: "fields", role: "radiogroup", "aria-label": t("page.attribute") }, ATTRIBUTES.map(choice)),
    h(
      "div",
      { class: "pair" },
      field(
        t("page.g_power"),
        gInput({ name: "g", value: known.g, min: 0, required: true, inputmode: "numeric", placeholder: "400" }),
      ),
      field(t("page.name_optional"), nameInput(known.name, false)),
    ),
  ];
  const read = (/** @type {Record<string, string>} */ { name, attribute, g }) =>
    save({ name: name.trim() || word("attribute", attribute), attribute, g: Number(g) });
  return editor(t("page.bakugan"), known.owner, fields, read, remove);
}

/** @param {Partial<Gate>} known @param {(gate: Gate) => unknown} save @param {() => unknown} [remove] */
export function editGate(known, save, remove) {
  const fields = [
    field(t("page.name"), nameInput(known.name)),
    h("h3", {}, t("page.bonuses")),
    h(
      "div",
      { class: "pair" },
      ATTRIBUTES.map((attribute) => bonusField(attribute, known.bonus?.[attribute])),
    ),
  ];
  return editor(
    t("page.gate_card"),
    known.owner,
    fields,
    (values) => save({ name: values.name.trim(), bonus: bonusesIn(values) }),
    remove,
  );
}

/**
 * Gives what `save` gave. The card is named already, since nobody has time for that in a battle.
 * @param {Gate[]} gates The collection's.
 * @param {string | null} owner
 * @param {(gate: Gate) => unknown} save
 */
export function editNewGate(gates, owner, save) {
  return editGate({ owner, name: t("page.bakugan.card", { number: gates.length + 1 }) }, save);
}

/**
 * The dialog stays open, with what was typed, until `save` has worked.
 * @param {string} title
 * @param {string | null | undefined} owner
 * @param {Child} fields
 * @param {(values: Record<string, string>) => unknown} save
 * @param {() => unknown} [remove]
 */
export function editor(title, owner, fields, save, remove) {
  return dialog(owner ? `${title}: ${owner}` : title, (close) =>
    form(
      async (values) => close(await save(values)),
      fields,
      h(
        "div",
        { class: "row end" },
        remove && button(t("page.delete"), async () => close(await remove()), { class: "danger", icon: "trash" }),
        h("button", { class: "primary" }, t("page.save")),
      ),
    ),
  );
}
