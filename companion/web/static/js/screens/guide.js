// The first visit, once the game is chosen: a camera, or taps.

import { chooseCamera } from "../camera/source.js";
import { button, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { when } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @type {import("../router.js").Screen} */
export default async function guide(root, { args: [game = "ludo"] }) {
  const [viewfinder, start] = [game === "ludo" ? "#/camera" : `#/camera/${game}`, `#/new/${game}`];
  const { host, settings } = await when(() => true);
  // Only the host chooses the camera, and need not do it twice.
  if (!host || settings.camera) return location.replace(host ? viewfinder : start);

  /** @param {string} camera */
  async function watchBy(camera) {
    await chooseCamera(camera);
    location.replace(viewfinder);
  }

  const way = (/** @type {string} */ title, /** @type {string} */ about) => [
    h("b", {}, title),
    h("span", { class: "muted" }, about),
  ];
  root.append(
    h("h1", {}, t("guide.title")),
    h(
      "div",
      { class: "grid guide", style: { "--column": "14rem" } },
      button(way(t("camera.source.phone"), t("guide.phone")), () => watchBy("phone"), {
        icon: "phone",
        class: "large",
      }),
      button(way(t("camera.source.browser"), t("guide.browser")), () => watchBy("browser"), {
        icon: "camera",
        class: "large",
      }),
      link(way(t("guide.taps"), t("guide.taps.about")), start, { icon: "die", class: "large" }),
    ),
    h("div", { class: "row" }, link(t("guide.other"), viewfinder, { class: "quiet" })),
  );
}
