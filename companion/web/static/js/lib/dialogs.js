// What appears over a screen.

import { button, iconButton, notice } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Tone } from "./controls.js" */

/** How long a toast stays at least. */
const TOAST_MS = 3000;

/**
 * Opens a dialog, and gives what `close` was called with, or undefined if it was dismissed.
 * @param {string} title
 * @param {(close: (result?: any) => void) => Child} content
 * @returns {Promise<any>}
 */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const close = (/** @type {unknown} */ result = undefined) => {
      box.close();
      box.remove();
      resolve(result);
    };
    const box = h(
      "dialog",
      // A stray tap beside the dialog must not throw away what was typed in it.
      { "aria-label": title, onclose: () => close(), closedby: "any", oninput: () => box.removeAttribute("closedby") },
      h(
        "header",
        {},
        h("h2", { class: "grow" }, title),
        iconButton("close", t("page.close"), () => close()),
      ),
      content(close),
    );
    document.body.append(box);
    box.showModal();
  });
}

/**
 * Asks before something that is hard to take back.
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 */
export async function confirmed(title, text, yes) {
  const answer = await dialog(title, (close) => [
    h("p", {}, text),
    h(
      "div",
      { class: "row end" },
      button(t("page.cancel"), () => close()),
      button(yes, () => close(true), { class: "primary" }),
    ),
  ]);
  return answer === true;
}

/**
 * A passing sentence. It pushes the page down instead of covering it, so it leaves only after a tap, when no finger is
 * on its way to a button.
 * @param {string} text
 * @param {Tone} [tone]
 * @param {Child} [action]
 */
export function toast(text, tone = "good", action = null) {
  const leave = () => element.remove();
  const element = notice(tone, text, [action, iconButton("close", t("page.dismiss"), leave)]);
  // An open dialog covers the rest of the page, so the sentence goes inside it.
  const open = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (open) {
    open.querySelector(":scope > [role=alert]")?.remove();
    element.setAttribute("role", "alert");
    open.firstElementChild?.after(element);
    element.scrollIntoView({ block: "nearest" });
  } else {
    document.getElementById("toasts")?.replaceChildren(element);
  }
  const expire = () => ["click", "hashchange"].forEach((event) => addEventListener(event, leave, { once: true }));
  setTimeout(expire, action ? 2 * TOAST_MS : TOAST_MS);
}
