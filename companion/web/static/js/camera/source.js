// Which camera: a phone, this computer's, a camera app, a film, or none.

import { api } from "../lib/api.js";
import { button, choices, field, fileButton, form, notice } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { table, watch } from "../lib/live.js";
import { VERBATIM, loginFields, withLogin } from "../lib/login.js";
import { t } from "../lib/words.js";
import { filmQuestion } from "../play/film.js";

/** @import { Table } from "../lib/types.js" */

const APP = "app";
const FILM_PART_BYTES = 16_000_000;
const FILMS = "video/*,.mkv,.avi,.mov";

/** @param {string | null} camera */
export function chooseCamera(camera) {
  return api.patch("/api/settings", { camera });
}

/** An element that keeps itself up to date. It is for the host alone. @param {AbortSignal} signal */
export function sourceChooser(signal) {
  const root = h("div", { class: "stack" });
  /** The cameras that are plugged in, once the form for an app is open. @type {{address: string, name: string}[] | null} */
  let devices = null;
  /** The share of a film that has been copied. @type {number | null} */
  let copied = null;

  /** @param {string | null} camera */
  async function choose(camera) {
    devices = camera === APP ? await api.get("/api/camera/devices").catch(() => []) : null;
    if (camera !== APP) await chooseCamera(camera);
    if (camera === "phone") location.hash = "#/camera"; // where its code is
    draw();
  }

  /** @param {File} film */
  async function chooseFilm(film) {
    const path = `/api/camera/copy?name=${encodeURIComponent(film.name)}`;
    try {
      let [offset, address] = [0, ""];
      do {
        copied = offset / (film.size || 1);
        draw();
        ({ address } = await api.put(`${path}&offset=${offset}`, film.slice(offset, offset + FILM_PART_BYTES)));
      } while ((offset += FILM_PART_BYTES) < film.size);
      await choose(address);
    } finally {
      copied = null;
      draw();
    }
  }

  /** @param {{address: string, name: string}[]} plugged */
  function appForm(plugged) {
    const hint = t("camera.app.address.hint", { example: "192.168.1.20:8080" });
    return [
      form(
        (values) => chooseCamera(withLogin(values, "http")),
        field(t("camera.app.address"), h("input", { name: "address", required: true, ...VERBATIM }), hint),
        loginFields(),
        h("button", { type: "submit" }, t("camera.connect")),
      ),
      plugged.length > 0 && h("p", { class: "muted small" }, t("camera.source.direct")),
      plugged.map(({ address, name }) => button(name, () => choose(address), { class: "quiet" })),
    ];
  }

  function draw() {
    if (!table || signal.aborted) return;
    const { camera } = table.settings;
    /** @type {[string | null, string][]} */
    const kinds = [
      ["phone", t("camera.source.phone")],
      ["browser", t("camera.source.browser")],
      [APP, t("camera.source.app")],
      [null, t("camera.source.off")],
    ];
    const isAddress = !kinds.some(([kind]) => kind === camera);
    update(
      root,
      choices(t("camera.source"), kinds, devices || camera?.includes("://") ? APP : camera, choose),
      copied === null
        ? h("div", { class: "row" }, fileButton(t("camera.source.film"), FILMS, chooseFilm))
        : field(t("camera.source.copying"), h("progress", { value: copied })),
      h("div", { class: "stack" }, devices && appForm(devices)),
      isAddress && h("code", { class: "small" }, camera.includes("://") ? camera : camera.split(/[\\/]/).pop()),
      certificateQuestion(table),
      filmQuestion(table),
    );
  }

  watch(draw, signal);
  return root;
}

/** @param {Table} now */
function certificateQuestion({ links }) {
  const fingerprint = links.camera?.code === "camera.link.untrusted" && links.camera.params?.fingerprint;
  return (
    fingerprint && [
      notice("plain", [t("camera.app.fingerprint"), " ", h("code", { class: "small" }, fingerprint)]),
      button(t("camera.app.trust"), () => api.post("/api/camera/trust", { fingerprint }), { class: "primary" }),
    ]
  );
}
