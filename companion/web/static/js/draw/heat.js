// The mat from above, with each sensor coloured by the field that it feels.

import { svg } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Lengths are in millimetres, and fields in microtesla.
 * @typedef {{offset: [number, number], field: number | null, health: "ok" | "dead" | "noisy"}} Sensor
 * @typedef {{place: [number, number], balls: number, sensors: Sensor[]}} Slot
 * @typedef {{sensor: string, axes: "xyz" | "z", rate: number, slot_size: [number, number], slots: Slot[]}} Mat
 */

/** For each kind of sensor: the size of its dot, and the fields that are drawn blank and at full strength. */
const LOOKS = {
  xyz: { radius: 15, faint: 4, strong: 600 },
  z: { radius: 10, faint: 4, strong: 600 },
  analogue: { radius: 6.5, faint: 150, strong: 15_000 },
};

/** @param {Mat} mat */
export function heatMap(mat) {
  const look = mat.sensor === "mlx90393" ? LOOKS[mat.axes] : LOOKS.analogue;
  return matMap(mat, t("mat.map"), ({ balls, sensors }) => ({
    lit: balls > 0,
    marks: sensors.map((one) => dot(one, look)),
  }));
}

/**
 * The slots, with their numbers. `draw` gives what is on each, placed from its centre.
 * @param {Mat} mat
 * @param {string} label
 * @param {(slot: Slot, number: number) => {lit: boolean, marks: Child}} draw
 */
export function matMap({ slots, slot_size: [width, height] }, label, draw) {
  const [xs, ys] = [0, 1].map((axis) => slots.map(({ place }) => place[axis]));
  const [left, top] = [Math.min(...xs) - width / 2, Math.min(...ys) - height / 2];
  const viewBox = [left, top, Math.max(...xs) + width / 2 - left, Math.max(...ys) + height / 2 - top].join(" ");
  return svg(
    "svg",
    { class: "heat", viewBox, role: "img", "aria-label": label },
    slots.map((one, slot) => {
      const { lit, marks } = draw(one, slot);
      return svg(
        "g",
        { class: ["heat-slot", lit && "held"], transform: `translate(${one.place.join(" ")})` },
        svg("rect", { x: 0.5 - width / 2, y: 0.5 - height / 2, width: width - 1, height: height - 1, rx: 4 }),
        svg("text", { class: "heat-place", x: 9 - width / 2, y: 0 }, slot + 1),
        marks,
      );
    }),
  );
}

/**
 * The field falls off with the cube of the distance, so the scale is logarithmic.
 * @param {Sensor} sensor
 * @param {typeof LOOKS.analogue} look
 */
function dot({ offset, field, health }, { radius, faint, strong }) {
  const strength = Math.log(Math.max(Math.abs(field ?? 0), faint) / faint) / Math.log(strong / faint);
  const text = health === "dead" ? "✕" : `${health === "noisy" ? "~" : ""}${field === null ? "" : short(field)}`;
  return svg(
    "g",
    {
      class: ["sensor", health, (field ?? 0) < 0 && "south"],
      transform: `translate(${offset.join(" ")})`,
      style: { "--strength": Math.min(strength, 1).toFixed(2) },
    },
    svg("circle", { r: radius }),
    svg("text", { "font-size": radius * 0.62 }, text),
  );
}

/** @param {number} field */
function short(field) {
  const text = Math.abs(field) < 1000 ? `${Math.round(field) || 0}` : `${(field / 1000).toFixed(1)}k`;
  return text.replace("-", "−");
}
