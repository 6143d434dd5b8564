// The steps in which a board is taught, and what each asks beside the marks.

import { distance } from "../draw/geometry.js";
import { choices, field, iconButton, select, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t, word } from "../lib/words.js";
import { PAWN_COLOURS } from "../start/plan.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Point } from "../lib/types.js" */

/**
 * As in a file of marks.
 * @typedef {object} Marks
 * @property {string} [name]
 * @property {Point[]} starts
 * @property {Point} [middle]
 * @property {Point[]} bends
 * @property {number} quarter
 * @property {Point[]} lane
 * @property {number} [lane_cells]
 * @property {"lane" | "centre"} goal
 * @property {Point[]} yards
 * @property {number} pawns
 * @property {string[]} [colours]
 */

/**
 * @typedef {object} Step
 * @property {"starts" | "middle" | "bends" | "lane" | "yards" | "name"} name
 * @property {number} least How many marks it needs.
 * @property {number} most
 * @property {(marks: Marks, set: (changes: Partial<Marks>) => unknown, laneCells: number) => Child} [controls]
 */

/** @returns {Marks} */
export const noMarks = () => ({ starts: [], bends: [], quarter: 10, lane: [], goal: "lane", yards: [], pawns: 4 });

export const [FEWEST_SEATS, MOST_SEATS] = [3, 6];

/** Three starts are too few to show how the board slants, so its middle is asked for too. @param {Marks} marks */
export const stepsFor = ({ starts }) =>
  STEPS.filter(({ name }) => name !== "middle" || starts.length === FEWEST_SEATS).map((step) =>
    step.name === "yards" ? { ...step, most: starts.length } : step,
  );

/** @type {Step[]} */
const STEPS = [
  { name: "starts", least: FEWEST_SEATS, most: MOST_SEATS },
  { name: "middle", least: 1, most: 1 },
  {
    name: "bends",
    least: 1,
    most: 49,
    controls: (marks, set) =>
      counter(t("camera.teach.quarter"), marks.quarter, Math.max(5, marks.bends.length + 1), 50, (quarter) =>
        set({ quarter }),
      ),
  },
  {
    name: "lane",
    least: 2,
    most: 20,
    controls: (marks, set, laneCells) =>
      marks.lane.length > 1 && [
        counter(t("camera.teach.lane_cells"), marks.lane_cells ?? laneCells, marks.lane.length, 20, (count) =>
          set({ lane_cells: count }),
        ),
        h("b", {}, t("camera.teach.goal")),
        choices(
          t("camera.teach.goal"),
          /** @type {const} */ (["lane", "centre"]).map((goal) => [goal, t(`camera.teach.goal.${goal}`)]),
          marks.goal,
          (goal) => set({ goal }),
        ),
      ],
  },
  {
    name: "yards",
    least: 1,
    most: MOST_SEATS,
    controls: (marks, set) => counter(t("camera.teach.pawns"), marks.pawns, 4, 16, (pawns) => set({ pawns })),
  },
  { name: "name", least: 0, most: 0, controls: naming },
];

/** A way's marks with one more: between two that it lies between, and otherwise last. @param {Point[]} way @param {Point} mark @param {Point} [from] Where the way begins, if not at its first mark. */
export function withMark(way, mark, from) {
  const index = way.findIndex((next, place) => {
    const previous = place ? way[place - 1] : from;
    return previous && distance(previous, mark) + distance(mark, next) < 1.1 * distance(previous, next);
  });
  return index < 0 ? [...way, mark] : [...way.slice(0, index), mark, ...way.slice(index)];
}

/** @param {string} label @param {number} count @param {number} least @param {number} most @param {(count: number) => unknown} oncount */
function counter(label, count, least, most, oncount) {
  return h(
    "div",
    { class: "row counter", role: "group", "aria-label": label },
    h("b", { class: "grow" }, label),
    iconButton("back", t("camera.teach.fewer"), () => oncount(count - 1), {
      class: "square",
      disabled: count <= least,
    }),
    h("output", {}, count),
    iconButton("forward", t("camera.teach.more"), () => oncount(count + 1), {
      class: "square",
      disabled: count >= most,
    }),
  );
}

/** @param {Marks} marks @param {(changes: Partial<Marks>) => unknown} set */
function naming({ name = "", colours, starts }, set) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => set({ name: target.value });
  /** Taking another seat's colour swaps the two. @param {string} own @param {number} seat @param {string[]} all */
  const colour = (own, seat, all) =>
    field(
      t("camera.teach.colour", { number: seat + 1 }),
      select(
        PAWN_COLOURS.map((one) => [one, word("colour", one)]),
        {
          value: own,
          onchange: (/** @type {{target: HTMLSelectElement}} */ { target: { value } }) =>
            set({ colours: all.map((one) => (one === own ? value : one === value ? own : one)) }),
        },
      ),
    );
  return [
    field(t("page.name"), h("input", { value: name, maxlength: 64, autocomplete: "off", oninput })),
    toggle(t("camera.teach.colours"), Boolean(colours), (on) =>
      set({ colours: on ? PAWN_COLOURS.slice(0, starts.length) : undefined }),
    ),
    colours && h("div", { class: "pair" }, colours.map(colour)),
  ];
}
