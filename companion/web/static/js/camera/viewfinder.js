// A picture with a board's cells drawn over it, and handles to drag. Places are in the picture's own pixels.

import { h, svg } from "../lib/dom.js";

/** @import { Point } from "../lib/types.js" */

/** @typedef {{kind: "track" | "start" | "home" | "yard", seat: number | null, at: Point, radius: number}} Cell */

/**
 * @typedef {object} Viewfinder
 * @property {string} src
 * @property {string} label
 * @property {Point} size
 * @property {Cell[]} cells
 * @property {string[]} colours By seat.
 * @property {Point[]} handles
 * @property {(number: number) => string} handleLabel
 * @property {(index: number, to: Point) => unknown} onmove
 * @property {() => unknown} ondrop
 * @property {(at: Point) => unknown} [ontap] With this the handles are marks, small enough to tap between.
 * @property {Point[]} [numbered] Places that are only labelled.
 */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEPS_ACROSS = 300;

/** Where the handle in hand is, from the pointer. It outlives each drawing. @type {Point | null} */
let grip = null;

/** @param {Viewfinder} view */
export function viewfinder(view) {
  const { src, label, size, cells, colours, handles, ontap, numbered = [] } = view;
  const tap = (/** @type {PointerEvent} */ event) => ontap?.(pointed(event, size));
  return h(
    "div",
    { class: ["viewfinder", ontap && "marking"], style: { "--shape": size[0] / size[1] } },
    h("img", { src, alt: label, draggable: "false", onclick: tap }),
    outlines(size, cells, colours, ontap ? [] : handles),
    h(
      "div",
      { "aria-hidden": true },
      numbered.map((at, index) => h("b", { class: "number", style: placed(at, size) }, index + 1)),
    ),
    handles.map((_, index) => handle(view, index)),
  );
}

/** @param {Point} size @param {Cell[]} cells @param {string[]} colours By seat. @param {Point[]} [corners] */
export function outlines(size, cells, colours, corners = []) {
  const circle = (/** @type {Cell} */ { kind, seat, at, radius }) =>
    svg("circle", {
      class: kind,
      "data-colour": seat === null ? null : colours[seat],
      cx: at[0],
      cy: at[1],
      r: radius,
    });
  return svg(
    "svg",
    { viewBox: `0 0 ${size[0]} ${size[1]}`, "aria-hidden": true },
    corners.length > 0 && svg("polygon", { points: corners.join(" ") }),
    svg("g", { class: "shade" }, cells.map(circle)),
    svg("g", {}, cells.map(circle)),
  );
}

/** @param {Viewfinder} view @param {number} index */
function handle({ size, handles, handleLabel, onmove, ondrop }, index) {
  const [x, y] = handles[index];
  const drop = () => {
    if (!grip) return;
    grip = null;
    return ondrop();
  };
  return h(
    "button",
    {
      type: "button",
      class: "handle",
      "aria-label": handleLabel(index + 1),
      style: placed([x, y], size),
      onpointerdown(/** @type {PointerEvent} */ event) {
        const [pointerX, pointerY] = pointed(event, size);
        grip = [x - pointerX, y - pointerY];
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      },
      onpointermove(/** @type {PointerEvent} */ event) {
        const [pointerX, pointerY] = pointed(event, size);
        if (grip) onmove(index, [pointerX + grip[0], pointerY + grip[1]]);
      },
      onpointerup: drop,
      onpointercancel: drop,
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const step = ((event.shiftKey ? 10 : 1) * size[0]) / KEY_STEPS_ACROSS;
        onmove(index, [x + step * ARROWS[event.key][0], y + step * ARROWS[event.key][1]]);
      },
      onkeyup: (/** @type {KeyboardEvent} */ event) => event.key in ARROWS && ondrop(),
    },
    h("span", {}, index + 1),
  );
}

/** @param {Point} at @param {Point} size */
function placed(at, size) {
  return { "--x": `${(100 * at[0]) / size[0]}%`, "--y": `${(100 * at[1]) / size[1]}%` };
}

/** @param {PointerEvent} event @param {Point} size @returns {Point} */
function pointed(event, size) {
  const box = /** @type {Element} */ (
    /** @type {Element} */ (event.currentTarget).parentElement
  ).getBoundingClientRect();
  return [((event.clientX - box.x) / box.width) * size[0], ((event.clientY - box.y) / box.height) * size[1]];
}
