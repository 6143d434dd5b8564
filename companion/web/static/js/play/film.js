// A film as the camera: the question before it plays into a match that has begun, and the demo's screen.

import { fetchField, watchesBakugan } from "../camera/field.js";
import { fetchFrame, fetchSight, keepLooking } from "../camera/sight.js";
import { api } from "../lib/api.js";
import { button, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @import { Table } from "../lib/types.js" */

const SIZE = { width: 480, height: 270 };
const PAUSE_MS = 200;

/**
 * The answers, while the camera's health says that the film is waiting.
 * @param {Table} table
 */
export function filmQuestion({ links, match, host }) {
  if (!(host && match && links.camera?.code === "camera.link.film_held")) return null;
  return h(
    "div",
    { class: "row" },
    link(t("page.new_match"), "#/new", { icon: "plus" }),
    button(t("camera.film.play_here"), () => api.post("/api/camera/film", { match: match.id }), { icon: "play" }),
  );
}

/** It stands where the die would be tapped. */
export function filmScreen() {
  return [h("h2", {}, t("page.demo.film")), h("canvas", { class: "film", ...SIZE, "aria-hidden": true })];
}

/**
 * Keeps the picture moving whenever `root` holds one.
 * @param {Element} root
 * @param {AbortSignal} signal
 */
export function projectFilm(root, signal) {
  async function nextFrame() {
    const canvas = root.querySelector("canvas.film");
    const frame = canvas && (await (watchesBakugan(table) ? fetchField() : fetchSight())) && (await fetchFrame());
    if (!(canvas instanceof HTMLCanvasElement && frame)) return;
    const picture = await createImageBitmap(frame);
    const scale = Math.min(SIZE.width / picture.width, SIZE.height / picture.height);
    const [width, height] = [picture.width * scale, picture.height * scale];
    canvas.getContext("2d")?.drawImage(picture, (SIZE.width - width) / 2, (SIZE.height - height) / 2, width, height);
    picture.close();
  }
  return keepLooking(nextFrame, PAUSE_MS, signal);
}
