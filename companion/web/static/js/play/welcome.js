// The first visit.

import { drawDie } from "../draw/die.js";
import { drawBall } from "../draw/field.js";
import { playerBadge } from "../draw/marks.js";
import { button, link, notice } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h, svg } from "../lib/dom.js";
import { say, t } from "../lib/words.js";
import { languageChoices } from "../panels/look.js";
import { sheets } from "../panels/printout.js";
import { showDemo } from "./acting.js";

/** @param {import("../lib/types.js").Table} table */
export function welcome({ trouble }) {
  return [
    h(
      "header",
      { class: "stack" },
      h("h1", {}, t("page.welcome")),
      h("p", { class: "muted" }, t("page.welcome.about")),
    ),
    trouble && notice("bad", say(trouble)),
    h(
      "div",
      { class: "grid" },
      offer("ludo", [
        playerBadge(0, "red"),
        playerBadge(1, "blue"),
        drawDie(6),
        playerBadge(2, "yellow"),
        playerBadge(3, "green"),
      ]),
      offer("bakugan", [
        ball(0, "orange", "pyrus"),
        h("span", { class: "versus" }, t("page.battle.versus")),
        ball(1, "teal", "ventus"),
      ]),
    ),
    h(
      "div",
      { class: "row" },
      link(t("page.welcome.hardware"), "#/settings", { icon: "camera" }),
      button(t("page.print"), () => dialog(t("page.print"), sheets), { icon: "print" }),
    ),
    languageChoices(),
  ];
}

/** @param {string} game @param {Element[]} picture */
function offer(game, picture) {
  return h(
    "section",
    { class: "card" },
    h("div", { class: "picture", "aria-hidden": true }, picture),
    h("h2", {}, t(`game.${game}`)),
    h("p", { class: "muted grow" }, t(`page.welcome.game.${game}`)),
    h(
      "div",
      { class: "row" },
      link(t("page.welcome.play"), `#/guide/${game}`, {
        icon: "play",
        class: "primary large",
      }),
      button(t("page.demo.watch"), () => showDemo(game), { class: "large" }),
    ),
  );
}

/** @param {number} player @param {string} colour @param {string} attribute */
function ball(player, colour, attribute) {
  return svg("svg", { class: "portrait", viewBox: "-35 -35 70 70" }, drawBall(player, colour, attribute));
}
