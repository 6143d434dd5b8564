// The parts that screens are made of. Labels come in already translated.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** The buttons and forms whose handlers are still at work. @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/** The fields in which Enter has been pressed. @type {WeakSet<EventTarget>} */
const visited = new WeakSet();

/**
 * A handler that does nothing while it is still at work, so that a double click saves once.
 * @template {Event} E
 * @param {(event: E) => unknown} handler
 */
function onceAtATime(handler) {
  return async (/** @type {E} */ event) => {
    const control = /** @type {EventTarget} */ (event.currentTarget);
    if (busy.has(control)) return;
    busy.add(control);
    try {
      await handler(event);
    } finally {
      busy.delete(control);
    }
  };
}

/**
 * The classes are `primary`, `danger`, `quiet` and `large`. A `Problem` that the handler throws is shown as a toast.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props & {icon?: IconName}} [props]
 */
export function button(label, onclick, { icon: name, ...props } = {}) {
  return h("button", { type: "button", onclick: onceAtATime(onclick), ...props }, name && icon(name), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { class: "quiet square", "aria-label": label, title: label, ...props });
}

/**
 * A link that looks like a button.
 * @param {Child} label
 * @param {string} href
 * @param {Props & {icon?: IconName}} [props]
 */
export function link(label, href, { icon: name, ...props } = {}) {
  return h("a", { href, ...props, class: ["button", props.class] }, name && icon(name), label);
}

/** @param {string} label @param {string} accept @param {(file: File) => unknown} onfile */
export function fileButton(label, accept, onfile) {
  const input = h("input", { type: "file", accept, onchange: () => input.files?.[0] && onfile(input.files[0]) });
  const choose = () => {
    input.value = "";
    input.click();
  };
  return button(label, choose, { icon: "upload" });
}

/** @param {Child} label @param {Element} control @param {string} [hint] */
export function field(label, control, hint) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    hint && h("span", { class: "muted small" }, hint),
  );
}

/** @param {[string, string][]} options Values with their labels. @param {Props} [props] */
export function select(options, props) {
  return h(
    "select",
    props,
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} onchange
 * @param {Props & {hint?: string}} [props]
 */
export function toggle(label, checked, onchange, { hint, ...props } = {}) {
  /** @param {{target: HTMLInputElement}} event */
  async function flip({ target }) {
    try {
      await onchange(target.checked);
    } catch (error) {
      target.checked = checked;
      throw error;
    }
  }
  return h(
    "label",
    { class: "toggle" },
    h("span", { class: "stack tight" }, label, hint && h("span", { class: "muted small" }, hint)),
    h("input", { type: "checkbox", role: "switch", checked, onchange: flip, ...props }),
  );
}

/**
 * A row of buttons of which one is pressed.
 * @template Value
 * @param {string} label
 * @param {[Value, Child][]} options
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onchoose
 */
export function choices(label, options, chosen, onchoose) {
  return h(
    "div",
    { class: "row", role: "group", "aria-label": label },
    options.map(([value, text]) => button(text, () => onchoose(value), { "aria-pressed": value === chosen })),
  );
}

/**
 * @param {(values: Record<string, string>) => unknown} onsubmit Gets the named controls' values.
 * @param {Child[]} children
 */
export function form(onsubmit, ...children) {
  const submit = onceAtATime(({ currentTarget }) => {
    const element = /** @type {HTMLFormElement} */ (currentTarget);
    if (!isValid(element)) return;
    return onsubmit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
  });
  const handlers = {
    onsubmit(/** @type {SubmitEvent} */ event) {
      event.preventDefault();
      return submit(event);
    },
    onkeydown: enterMovesOn,
    oninput: (/** @type {{currentTarget: HTMLFormElement}} */ { currentTarget }) => forgetFaults(currentTarget),
  };
  return h("form", { class: "stack", novalidate: true, ...handlers }, children);
}

/**
 * Enter saves only once every empty field has had its turn.
 * @param {KeyboardEvent & {target: Element, currentTarget: HTMLFormElement}} event
 */
function enterMovesOn(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  visited.add(event.target);
  const fields = [...event.currentTarget.querySelectorAll("input")];
  const next = fields.find((input) => !input.value && !visited.has(input) && input.offsetParent && !input.disabled);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/**
 * Left to itself, a browser says what is wrong in its own language, not the page's.
 * @param {HTMLFormElement} element
 */
function isValid(element) {
  forgetFaults(element);
  const wrong = element.querySelector("input:invalid");
  if (wrong instanceof HTMLInputElement) wrong.setCustomValidity(faultOf(wrong));
  return element.reportValidity();
}

/** @param {HTMLFormElement} element */
function forgetFaults(element) {
  for (const input of element.querySelectorAll("input")) input.setCustomValidity("");
}

/** @param {HTMLInputElement} input */
function faultOf({ type, min, max, validity }) {
  if (type === "radio") return t("page.field.choose");
  if (type === "number" && min && max) return t("page.field.number", { min, max });
  return t(validity.valueMissing || validity.patternMismatch ? "page.field.empty" : "page.field.wrong");
}

/** @param {Child} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), children);
}

/** @typedef {"good" | "warn" | "bad" | "plain"} Tone */

/** @type {Record<Tone, IconName>} */
const TONE_ICONS = { good: "check", warn: "info", bad: "warning", plain: "info" };

/** @param {Tone} tone @param {Child} text @param {Child} [action] */
export function notice(tone, text, action) {
  return h("div", { class: ["notice", tone] }, icon(TONE_ICONS[tone]), h("span", { class: "grow" }, text), action);
}
