// The two pictures of a call, and the report of a wrong one. Both are for the host alone.

import { button, link, toggle } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @param {[number, number]} times */
export function pictures(times) {
  return [t("page.evidence.before"), t("page.evidence.after")].map((caption, index) =>
    h(
      "span",
      { class: "stack tight small" },
      h("img", { src: `/api/camera/picture.jpg?t=${times[index]}`, alt: "" }),
      caption,
    ),
  );
}

/** @param {() => void} close Closes the dialog that the button is in. */
export function reportButton(close) {
  const open = () => {
    close();
    return reportWrongCall();
  };
  return table?.host && button(t("page.report"), open, { icon: "flag", class: "quiet" });
}

function reportWrongCall() {
  const address = (/** @type {boolean} */ withPictures) => `/api/report?pictures=${withPictures}`;
  const save = link(t("page.report.save"), address(false), { icon: "download", class: "primary", download: true });
  const tick = (/** @type {boolean} */ on) => save.setAttribute("href", address(on));
  return dialog(t("page.report"), () => [
    h("p", {}, t("page.report.holds")),
    table?.links.camera && toggle(t("page.report.pictures"), false, tick, { hint: t("page.report.pictures.hint") }),
    h("div", { class: "row end" }, save),
  ]);
}
