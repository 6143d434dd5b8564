// The buttons that are always at hand, and the menu behind the last of them.

import { button, iconButton, link } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { table, watch } from "../lib/live.js";
import { prefer } from "../lib/preferences.js";
import { soundIsBlocked, soundIsOn } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { joining } from "../panels/phones.js";
import { latest, send } from "./acting.js";
import { reportButton } from "./evidence.js";
import { keyed } from "./keys.js";
import { askWhoLeaves } from "./leaving.js";
import { showWholeLog } from "./log.js";
import { inForce } from "./rulebook.js";

/** @import { Game, Scene } from "./scene.js" */

/** @param {Scene<any>} scene @param {Game<any>} game */
export function tools({ match, act }, game) {
  const open = (/** @type {string} */ verb) => match.view.actions.includes(verb);
  // While the browser blocks sound, the tap that the button invites is what unblocks it.
  const heard = soundIsOn() && !soundIsBlocked();
  return h(
    "div",
    { class: "tools" },
    keyed("U", h("span", {}, t("page.undo")), () => act({ do: "undo" }), {
      icon: "undo",
      class: "grow settles",
      disabled: !open("undo"),
    }),
    iconButton("redo", t("page.redo"), () => act({ do: "redo" }), {
      class: "square settles",
      disabled: !open("redo"),
      "aria-keyshortcuts": "R",
    }),
    iconButton("list", t("page.log"), () => showWholeLog(match, game), { class: "square", "aria-keyshortcuts": "L" }),
    iconButton(
      heard ? "sound" : "mute",
      t(heard ? "page.sound.off" : "page.sound.on"),
      () => prefer("sound", heard ? "off" : "on"),
      {
        class: ["square", soundIsOn() && !heard && "beckons"],
        "aria-keyshortcuts": "M",
      },
    ),
    iconButton("more", t("page.more"), () => menu(match, game), { class: "square" }),
    open("pause") && h("button", { hidden: true, "aria-keyshortcuts": "P", onclick: () => act({ do: "pause" }) }),
  );
}

/** @param {import("../lib/types.js").Match} match @param {Game<any>} game */
async function menu(match, game) {
  const { actions, game: name } = match.view;
  const rules = h(
    "span",
    { class: "stack tight" },
    t("page.rules"),
    h("span", { class: "small muted" }, inForce(match.header)),
  );
  const chosen = await dialog(t("page.more"), (close) => {
    /** @param {import("../lib/icons.js").IconName} icon @param {string} label @param {() => unknown} then */
    const item = (icon, label, then) => button(label, () => close(then), { icon, class: "option" });
    return h(
      "div",
      { class: "stack" },
      item("move", t("page.arrange"), () => game.arrange(latest(match))),
      actions.includes("pause") && item("pause", t("page.pause"), () => send(latest(match), { do: "pause" })),
      actions.includes("retire") && item("people", t("page.leave"), () => askWhoLeaves(latest(match))),
      actions.includes("finish") && item("trophy", t("page.finish"), () => send(latest(match), { do: "finish" })),
      actions.includes("abandon") && item("flag", t("page.abandon"), () => send(latest(match), { do: "abandon" })),
      table?.host && item("phone", t("page.phones"), invitePhones),
      link(rules, `#/rules/${name}`, { icon: "question", class: "option" }),
      reportButton(close),
      h("p", { class: "muted small keys" }, t(`page.keys.${name}`), " ", t("page.keys")),
    );
  });
  await chosen?.();
}

async function invitePhones() {
  const body = h("div", { class: "stack" });
  const open = new AbortController();
  watch((now) => update(body, joining(now)), open.signal);
  await dialog(t("page.phones"), () => body);
  open.abort();
}
