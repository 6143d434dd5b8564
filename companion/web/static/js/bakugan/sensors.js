// What can watch a Bakugan match, and for which toys.

import { button, card, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { t } from "../lib/words.js";
import { showDemo } from "../play/acting.js";

export function sensorsCard() {
  return card(
    t("field.title"),
    h("p", {}, t("field.toys")),
    h("p", { class: "muted" }, t("field.about"), " ", t("field.untried")),
    h(
      "div",
      { class: "row" },
      table?.host && link(t("camera.title"), "#/camera/bakugan", { icon: "camera" }),
      button(t("field.demo"), () => showDemo("bakugan-camera"), { icon: "play" }),
    ),
  );
}
