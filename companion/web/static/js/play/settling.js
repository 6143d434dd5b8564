// A tap counts only for what was on the screen when it was aimed.

import { REACTION_MS } from "../lib/clicks.js";
import { hasMoved } from "./dragging.js";

/**
 * Guards what has the class `settles`, and gives the function to call at each change. A tap just after a change
 * was aimed at what was there before: it is the second half of a double tap, or a second phone giving the same answer.
 * @param {HTMLElement} root
 */
export function guardTaps(root) {
  let timer = 0;
  /** The press that may yet become a tap. @type {PointerEvent | undefined} */
  let press;

  root.addEventListener("pointerdown", (event) => (press = event));
  root.addEventListener("pointermove", (event) => {
    // A mouse clicks at the end of a drag too.
    if (press && hasMoved(press, event) && isIn(press, ".stage")) press = undefined;
  });
  root.addEventListener(
    "click",
    (event) => {
      const byKey = event.detail === 0;
      if (press || byKey || !isIn(event, ".settles")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  return function changed() {
    press = undefined;
    root.dataset.settling = "";
    clearTimeout(timer);
    timer = setTimeout(() => delete root.dataset.settling, REACTION_MS);
  };
}

/** @param {Event} event @param {string} selector */
function isIn({ target }, selector) {
  return target instanceof Element && target.closest(selector);
}
