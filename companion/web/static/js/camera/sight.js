// What the camera sees, fetched again and again for as long as a screen wants it.

import { Problem, api } from "../lib/api.js";
import { when } from "../lib/live.js";

/** @import { Point } from "../lib/types.js" */

/**
 * @typedef {object} Sight
 * @property {Point} size
 * @property {boolean} found
 * @property {string} board
 * @property {string[]} rivals Boards with the same cells and another start, which the print does not rule out.
 * @property {{colour: string, pawns: number}[]} seats Clockwise; none until they have been read.
 * @property {string[]} troubles
 * @property {Point[]} corners
 * @property {import("./viewfinder.js").Cell[]} cells
 */

/** Null while there is no picture. @param {string} [board] The board to draw if it is not the one found. @returns {Promise<Sight | null>} */
export function fetchSight(board) {
  return api.get(board ? `/api/camera?board=${encodeURIComponent(board)}` : "/api/camera").catch(() => null);
}

/** The newest frame, or null. */
export async function fetchFrame() {
  const response = await fetch("/api/camera/picture.jpg").catch(() => null);
  return response?.ok ? response.blob().catch(() => null) : null;
}

/** A photo that this browser can show. The companion converts one that it cannot, such as HEIC. @param {Blob} photo */
export async function showable(photo) {
  const bitmap = await createImageBitmap(photo).catch(() => null);
  bitmap?.close();
  if (bitmap) return photo;
  const response = await fetch("/api/camera/photo", { method: "POST", body: photo });
  if (!response.ok) throw new Problem(response.status, await response.json());
  return response.blob();
}

/** Repeats `look` while a camera is on and the page is in view, until it gives true. @param {() => Promise<unknown>} look @param {number} pause In milliseconds. @param {AbortSignal} signal */
export async function keepLooking(look, pause, signal) {
  while ((await when((table) => "camera" in table.links)) && !signal.aborted) {
    if (!document.hidden && (await look()) === true) return;
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
