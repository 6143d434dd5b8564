// Clicks that were meant for something else than they hit.

/** Nobody reads a screen and aims in less. */
export const REACTION_MS = 300;

/** The second half of a double click counts only if it hits what the first did, and not what has taken its place. */
export function ignoreStrayClicks() {
  /** @type {string | undefined} */
  let first;
  let timer = 0;

  /** @param {MouseEvent} event */
  function judge(event) {
    const control = /** @type {Element} */ (event.target).closest("a, button, label, [role=button]");
    const hit = control?.getAttribute("aria-label") ?? control?.textContent ?? "";
    if (event.detail > 1 && first !== undefined && hit !== first) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) {
      first = hit;
      clearTimeout(timer);
      timer = setTimeout(() => (first = undefined), REACTION_MS);
    }
  }

  addEventListener("click", judge, { capture: true });
}
