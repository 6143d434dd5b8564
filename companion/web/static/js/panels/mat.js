import { api } from "../lib/api.js";
import { button, field, form, link } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { watch } from "../lib/live.js";
import { t } from "../lib/words.js";
import { linkHealth, linkSwitch } from "./link.js";

/** @type {import("../router.js").Screen} */
export default function mat(root, { signal }) {
  watch(
    (table) =>
      update(
        root,
        h("h2", {}, icon("mat"), t("mat.title")),
        linkSwitch(table, "mat", t("mat.use"), "auto"),
        h("div", { class: "stack" }, linkHealth(table, "mat")),
        table.host && table.settings.mat && addressForm(table.settings.mat),
        table.links.mat?.code === "mat.link.not_set_up" &&
          link(t("mat.setup.title"), "#/mat/setup", { class: "primary" }),
        table.links.mat && link(t("mat.sensors"), "#/mat"),
      ),
    signal,
  );
}

/** @param {string} address */
function addressForm(address) {
  const input = h("input", { name: "mat", "data-key": address, autocomplete: "off", spellcheck: "false" });
  // As an attribute, so that a redraw leaves alone what is being typed.
  input.defaultValue = address;
  return form(
    ({ mat }) => api.patch("/api/settings", { mat: mat.trim() || "auto" }),
    field(t("mat.address"), input, t("mat.address_hint")),
    button(t("page.save"), () => {}, { type: "submit" }),
  );
}
