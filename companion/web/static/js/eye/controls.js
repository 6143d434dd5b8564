// What any screen shows of this browser's own camera.

import { button, field, notice, select } from "../lib/controls.js";
import { t } from "../lib/words.js";

/** @import { Camera } from "./camera.js" */

/** @param {Camera} camera */
export function cameraTrouble(camera) {
  if (!camera.trouble) return null;
  const again = camera.isDenied && button(t("eye.again"), () => camera.retry(), { class: "primary" });
  return [notice(camera.isDenied ? "bad" : "warn", camera.trouble), again];
}

/** @param {Camera} camera */
export function lensChooser(camera) {
  const { lenses, track } = camera;
  if (lenses.length < 2) return null;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => camera.chooseLens(target.value);
  return field(
    t("eye.lens"),
    select(
      lenses.map((lens) => [lens.deviceId, lens.label]),
      { value: track?.getSettings().deviceId ?? "", onchange },
    ),
  );
}
