// Clicks that were meant for something else than they hit.

/** The second half of a double click counts only if it hits what the first did, and not what has taken its place. */
export function ignoreStrayClicks() {
  let first = "";

  /** @param {MouseEvent} event */
  function judge(event) {
    const control = /** @type {Element} */ (event.target).closest("a, button, label, [role=button]");
    const hit = control?.getAttribute("aria-label") ?? control?.textContent ?? "";
    if (event.detail === 1) first = hit;
    if (event.detail !== 2 || hit === first) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("click", judge, { capture: true });
}
