// Dragging a piece. A mouse drags at once; a finger holds the piece first, since a swipe is for scrolling.

import { toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @typedef {{look: Element, drop: (end: PointerEvent) => unknown}} Lifted */

/** A pointer that moves less than this is tapping. */
const SLACK_PX = 12;
const HOLD_MS = 350;

/** What follows the pointer. */
const ghost = h("div", { class: "ghost" });

/** @param {MouseEvent} from @param {MouseEvent} to */
export function hasMoved(from, to) {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > SLACK_PX;
}

/**
 * The props of an element from which pieces can be dragged.
 * @param {(start: PointerEvent) => Lifted | undefined} pieceAt
 */
export function draggable(pieceAt) {
  // A browser lets only a listener that was there before the touch hold back scrolling and its menu.
  const whileLifted = (/** @type {Event} */ event) => void (ghost.isConnected && event.preventDefault());
  return {
    onpointerdown(/** @type {PointerEvent} */ start) {
      const piece = start.button === 0 && start.isPrimary && pieceAt(start);
      if (piece) drag(start, piece);
    },
    ontouchmove: whileLifted,
    oncontextmenu: whileLifted,
  };
}

/** @param {PointerEvent} start @param {Lifted} piece */
function drag(start, { look, drop }) {
  const dragging = new AbortController();
  const byFinger = start.pointerType !== "mouse";
  const holding = byFinger ? setTimeout(() => carry(start), HOLD_MS) : undefined;
  let moved = false;

  /** @param {PointerEvent} event */
  function carry({ clientX, clientY }) {
    ghost.style.translate = `${clientX}px ${clientY}px`;
    if (ghost.isConnected) return;
    ghost.replaceChildren(look);
    document.body.append(ghost);
  }

  function letGo() {
    clearTimeout(holding);
    ghost.remove();
    dragging.abort();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!event.isPrimary || !(moved || hasMoved(start, event))) return;
    // The events' own times decide, since a busy phone runs timers and handlers out of order.
    if (byFinger && !moved && event.timeStamp - start.timeStamp < HOLD_MS) return swiped();
    moved = true;
    carry(event);
  }

  function swiped() {
    letGo();
    if (document.documentElement.scrollHeight <= innerHeight) toast(t("page.hold_to_drag"), "plain");
  }

  /** @param {PointerEvent} event */
  function release(event) {
    letGo();
    if (moved) drop(event);
  }

  const { signal } = dragging;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", letGo, { signal });
  // A second finger is a pinch.
  addEventListener("pointerdown", letGo, { signal, capture: true });
}
