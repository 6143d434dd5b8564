// The mat's sensors as a live heat map, and its counts to be corrected. #/mat/setup is its guided set-up.

import { heatMap } from "../draw/heat.js";
import { api } from "../lib/api.js";
import { button, card, choices, link, notice } from "../lib/controls.js";
import { confirmed, toast } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { t } from "../lib/words.js";
import { setUp } from "../mat/setup.js";
import { linkHealth } from "../panels/link.js";

/** @import { Mat } from "../draw/heat.js" */

const REFRESH_MS = 120;

/** @type {import("../router.js").Screen} */
export default function mat(root, { args, signal }) {
  if (args[0] === "setup") return setUp(root, signal);
  root.classList.add("wide");
  const refresh = async () => {
    // The mat sends its scans only for as long as somebody asks for them.
    if (!document.hidden) {
      const now = await api.get("/api/mat").catch(() => null);
      if (signal.aborted) return;
      update(root, h("h1", {}, t("mat.title")), health(), now ? panels(now) : link(t("page.settings"), "#/settings"));
    }
    if (!signal.aborted) setTimeout(refresh, REFRESH_MS);
  };
  update(root, h("h1", {}, t("mat.title")));
  refresh();
}

function isNew() {
  return table?.links.mat?.code === "mat.link.not_set_up";
}

function health() {
  return [
    (table && linkHealth(table, "mat")) ?? notice("warn", t("mat.not_connected")),
    isNew() && link(t("mat.setup.title"), "#/mat/setup", { class: "primary" }),
  ];
}

/** @param {Mat} mat */
function panels(mat) {
  return h(
    "div",
    { class: "mat-panels" },
    card(
      t("mat.map"),
      heatMap(mat),
      h("p", { class: "muted small" }, t("mat.legend")),
      h("p", { class: "muted small" }, t("mat.rate", { rate: mat.rate })),
    ),
    card(
      t("mat.counts"),
      h("p", { class: "muted" }, t("mat.counts_hint")),
      mat.slots.map(({ balls }, slot) => count(slot, balls)),
      button(t("mat.zero"), zero),
      mat.axes === "xyz" && !isNew() && link(t("mat.setup.title"), "#/mat/setup"),
    ),
  );
}

/** @param {number} slot @param {number} balls */
function count(slot, balls) {
  const label = t("mat.slot", { place: slot + 1, slot });
  const counts = [...new Set([0, 1, 2, balls])].map((n) => /** @type {[number, number]} */ ([n, n]));
  return h(
    "div",
    { class: "row spread" },
    h("span", {}, label),
    choices(label, counts, balls, (chosen) => api.put(`/api/mat/slots/${slot}`, { balls: chosen })),
  );
}

async function zero() {
  /** @type {Mat | null} */
  const mat = await api.get("/api/mat");
  const count = mat?.slots.reduce((sum, { balls }) => sum + balls, 0);
  if (count && !(await confirmed(t("mat.zero"), t("mat.zero_counted", { count }), t("mat.zero_anyway")))) return;
  await api.post("/api/mat/zero");
  toast(t("mat.zeroed"));
}
