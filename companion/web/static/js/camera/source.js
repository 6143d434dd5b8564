// Which camera: one that is plugged in, an address, a film, or none.

import { api } from "../lib/api.js";
import { button, choices, field, form } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { table, watch } from "../lib/live.js";
import { t } from "../lib/words.js";
import { filmQuestion } from "../play/film.js";

const OTHER = "other";

/** An element that keeps itself up to date. It is for the host alone. @param {AbortSignal} signal */
export function sourceChooser(signal) {
  const root = h("div", { class: "stack" });
  /** @type {{address: string, name: string}[] | undefined} */
  let devices;
  /** The address being typed. @type {string | undefined} */
  let typed;

  async function list() {
    devices = await api.get("/api/camera/devices");
    draw();
  }

  /** @param {string | null} camera */
  async function choose(camera) {
    if (camera === OTHER) typed ??= "";
    else await api.patch("/api/settings", { camera }).then(() => (typed = undefined));
    draw();
  }

  function draw() {
    if (!devices || !table) return;
    const address = table.settings.camera;
    const listed = address === null || devices.some((device) => device.address === address);
    const chosen = listed && typed === undefined ? address : OTHER;
    /** @type {[string | null, string][]} */
    const plugged = devices.map((device) => [device.address, device.name]);
    const input = h("input", {
      name: "camera",
      value: typed || (listed || typed === "" ? "" : address),
      required: true,
      autocomplete: "off",
      spellcheck: "false",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (typed = target.value),
    });
    update(
      root,
      choices(
        t("camera.source"),
        [[null, t("camera.source.off")], ...plugged, [OTHER, t("camera.source.other")]],
        chosen,
        (camera) => camera === chosen || choose(camera),
      ),
      chosen === OTHER
        ? form(
            ({ camera }) => choose(camera),
            field(t("camera.address"), input, t("camera.address.hint")),
            h("button", { type: "submit" }, t("camera.connect")),
          )
        : h(
            "div",
            { class: "row" },
            !devices.length && h("span", { class: "muted small" }, t("camera.source.none_found")),
            button(t("camera.source.look_again"), list, { icon: "search", class: "quiet" }),
          ),
      filmQuestion(table),
    );
  }

  watch(draw, signal);
  list();
  return root;
}
