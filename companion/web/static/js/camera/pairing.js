// The code that makes a phone the camera, and what that phone will ask.

import { api } from "../lib/api.js";
import { button, notice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, t } from "../lib/words.js";

/** @typedef {{name: string | null, invitation: string | null, trouble: import("../lib/words.js").Saying | null}} Phone */

/** @returns {Promise<Phone | null>} */
export function fetchPhone() {
  return api.get("/api/eye/phone").catch(() => null);
}

/** @param {Phone} phone */
export function pairedPhone({ name }) {
  const unpair = button(t("pairing.unpair"), () => api.delete("/api/eye/phone"), { class: "quiet" });
  return (
    name &&
    h("div", { class: "row" }, icon("phone"), h("span", { class: "grow" }, t("pairing.paired", { name })), unpair)
  );
}

/** @param {Phone} phone */
export function invitation({ invitation: address, trouble }) {
  if (!address) return trouble ? notice("bad", say(trouble)) : h("p", { class: "empty" }, t("table.link_starting"));
  const { hostname: host, search } = new URL(address);
  const code = h(
    "figure",
    { class: "stack tight" },
    h("img", { src: `/api/eye/invitation.svg${search}&${host}`, alt: t("pairing.code") }),
    h("figcaption", {}, h("code", { class: "small muted" }, address)),
  );
  const warnings = h(
    "div",
    { class: "grid", style: { "--column": "12rem" } },
    warning("iPhone", t("pairing.iphone.warning"), [
      t("pairing.iphone.first"),
      t("pairing.iphone.second"),
      t("pairing.iphone.third"),
    ]),
    warning("Android", t("pairing.android.warning"), [
      t("pairing.android.first"),
      t("pairing.android.second", { host }),
    ]),
  );
  const steps = h(
    "ol",
    {},
    h("li", {}, t("pairing.scan")),
    h("li", {}, h("div", { class: "stack" }, h("p", {}, t("pairing.warning")), warnings)),
    h("li", {}, t("pairing.allow")),
  );
  return h(
    "section",
    { class: "card pairing" },
    h("div", { class: "invitation" }, code, steps),
    h("p", { class: "muted small" }, t("pairing.stuck")),
  );
}

/** @param {string} system @param {string} heading @param {string[]} taps */
function warning(system, heading, taps) {
  return h(
    "div",
    { class: "warning stack tight" },
    h("b", {}, system),
    h("q", {}, heading),
    h("span", { class: "small" }, t("pairing.tap")),
    h(
      "ol",
      {},
      taps.map((tap) => h("li", {}, tap)),
    ),
  );
}
