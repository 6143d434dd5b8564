import { api } from "../lib/api.js";
import { button, field, form } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { watch } from "../lib/live.js";
import { VERBATIM, loginFields, withLogin } from "../lib/login.js";
import { t } from "../lib/words.js";
import { linkHealth } from "./link.js";

/** @import { Table } from "../lib/types.js" */

/** An address up to its port, the name after that, and any option. A password may hold any of their signs. */
const PARTS = /^(\w+:\/\/(?:.*@)?[^/?]*)\/?([^?]*)(\?.*)?$/;

/** @type {import("../router.js").Screen} */
export default function broker(root, { signal }) {
  watch((table) => {
    const heading = h("h2", {}, icon("broadcast"), t("broker.title"));
    const about = h("p", { class: "muted" }, t("broker.about"));
    update(root, (table.host || table.links.broker) && [heading, about, connection(table, "broker")]);
  }, signal);
}

/** The address of a broker while its link is off, and the link's health once it is on. @param {Table} table @param {"broker" | "club"} name */
export function connection(table, name) {
  const address = table.settings[name];
  const set = (/** @type {string | null} */ value) => api.patch("/api/settings", { [name]: value });
  if (!table.host) return linkHealth(table, name);
  if (address) {
    const off = button(t("broker.disconnect"), () => set(null));
    return [linkHealth(table, name), h("div", { class: "row" }, h("code", { class: "grow small" }, address), off)];
  }
  return form(
    (values) => set(named(withLogin(values, "mqtt"), values.table?.trim())),
    field(
      t("broker.address"),
      h("input", { name: "address", placeholder: "192.168.1.20", required: true, ...VERBATIM }),
    ),
    loginFields(),
    name === "broker" && field(t("broker.table_name"), h("input", { name: "table", maxlength: 64, pattern: "[^+#]*" })),
    h("div", { class: "row" }, h("button", { class: "primary" }, t("broker.connect"))),
  );
}

/** @param {string} address @param {string} [name] */
function named(address, name) {
  const [, place, , option = ""] = address.match(PARTS) ?? [];
  return name && place ? `${place}/${name.replace(/[%?@]/g, encodeURIComponent)}${option}` : address;
}
