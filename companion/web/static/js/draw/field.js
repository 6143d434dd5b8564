// A Bakugan field: the gate cards, face down, and the balls that stand on them.

import { svg } from "../lib/dom.js";
import { listOf, t } from "../lib/words.js";
import { attributeMark, colourOf, playerMark } from "./marks.js";

/** @import { Props } from "../lib/dom.js" */
/** @import { BakuganView, Point } from "../lib/types.js" */

const SLOTS = 12;
const FEWEST_COLUMNS = 4;
const PITCH = { x: 112, y: 152 };
const CARD = { x: -50, y: -70, width: 100, height: 140, rx: 9 };
const MARGIN = 10;
/** A little more than a drawn card's, so that neighbours do not touch. */
const SEEN_LENGTH = 152;

/**
 * `slot` and `ball` give the props of what can be touched, and `letter` marks the slots that a question is about.
 * @param {BakuganView} view
 * @param {{
 *   slot?: (slot: number) => Props, ball?: (slot: number, index: number) => Props,
 *   letter?: (slot: number) => string | undefined
 * }} [touch]
 */
export function drawField(view, touch = {}) {
  const shown = asSeen(view) ?? slotsShown(view).map((one) => ({ ...one, turn: 0 }));
  const [xs, ys] = [shown.map(({ point }) => point[0] * PITCH.x), shown.map(({ point }) => point[1] * PITCH.y)];
  const across = (shown.some(({ turn }) => turn) ? PITCH.y : PITCH.x) / 2 + MARGIN;
  const [x, y] = [Math.min(...xs) - across, Math.min(...ys) - PITCH.y / 2 - MARGIN];
  const [width, height] = [Math.max(...xs) + across - x, Math.max(...ys) + PITCH.y / 2 + MARGIN - y];
  const drawSlot = (/** @type {{slot: number, turn: number}} */ { slot, turn }, /** @type {number} */ index) => {
    const turned = (/** @type {SVGElement} */ shape) =>
      turn ? svg("g", { transform: `rotate(${turn})` }, shape) : shape;
    const card = view.cards.find((one) => one.slot === slot);
    const props = touch.slot?.(slot) ?? { role: "img" };
    return svg(
      "g",
      {
        "data-slot": slot,
        transform: `translate(${xs[index]} ${ys[index]})`,
        ...props,
        class: ["slot", card && "taken", props.class],
        "aria-label": [props["aria-label"], describe(view, slot)].filter(Boolean).join(". "),
      },
      card
        ? turned(back(view, card.owner))
        : [svg("rect", { class: "place", ...CARD }), svg("path", { class: "plus", d: "M-13 0h26M0-13v26" })],
      svg("text", Math.abs(turn) > 45 ? { x: -55, y: -34 } : { x: -35, y: -54 }, slot + 1),
      view.field[slot]?.map((_, place) => standing(view, slot, place, touch.ball?.(slot, place))),
      turned(svg("rect", { class: "outline", ...CARD })),
    );
  };
  return svg(
    "svg",
    {
      class: "drawing gates",
      viewBox: `${x - 2} ${y - 2} ${width + 4} ${height + 4}`,
      style: { "--wide": width + 4, "--tall": height + 4 },
      role: "group",
      "aria-label": t("page.bakugan.field"),
    },
    svg("rect", { class: "felt", x, y, width, height, rx: 18 }),
    shown.map(drawSlot),
    shown.map(({ slot }, index) => letterOn(xs[index], ys[index], touch.letter?.(slot))),
  );
}

/**
 * The cards where a camera saw them, and beside them any others and one free place, so that a tap can still lay one.
 * @param {BakuganView} view
 */
function asSeen({ cards }) {
  const seen = cards.flatMap(({ slot, at }) => (at ? [{ slot, point: pointOf(at), turn: at[2] - 90 }] : []));
  if (!seen.length) return null;
  const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
  const free = slots.filter((slot) => !cards.some((card) => card.slot === slot)).slice(0, 1);
  const others = [...cards.filter(({ at }) => !at).map(({ slot }) => slot), ...free];
  const right = Math.max(...seen.map(({ point }) => point[0])) + PITCH.y / PITCH.x;
  const top = Math.min(...seen.map(({ point }) => point[1]));
  return [...seen, ...others.map((slot, index) => ({ slot, point: [right + index, top], turn: 0 }))];
}

/** @param {number[]} at In cards' lengths. */
function pointOf([x, y]) {
  return [(x * SEEN_LENGTH) / PITCH.x, (y * SEEN_LENGTH) / PITCH.y];
}

/**
 * Slots that the layout lacks lie in columns of two beside it. The field is drawn only as far as it is in use, so that
 * the cards stay large.
 * @param {BakuganView} view
 */
export function slotsShown({ layout, cards, header }) {
  const [columns, top] = [layout.map(([x]) => x), Math.min(...layout.map(([, y]) => y))];
  /** @returns {Point} */
  const beside = (/** @type {number} */ index) => [Math.max(...columns) + 1 + Math.floor(index / 2), top + (index % 2)];
  const slots = Array.from({ length: SLOTS }, (_, slot) => ({
    slot,
    point: layout[slot] ?? beside(slot - layout.length),
  }));
  const inUse = [...cards.map(({ slot }) => slots[slot].point[0]), ...(header.layout ? columns : [])];
  const last = Math.max(Math.min(...columns) + FEWEST_COLUMNS - 1, ...inUse.map((column) => column + 1));
  return slots.filter(({ point }) => point[0] <= last);
}

/** @param {BakuganView} view @param {number} slot */
function describe(view, slot) {
  const names = view.field[slot]?.map(([player]) => view.header.players[player].name);
  const params = { number: slot + 1 };
  if (!names) return t("page.bakugan.place", params);
  return names.length ? `${t("page.bakugan.card", params)}: ${listOf(names)}` : t("page.bakugan.card", params);
}

/** @param {number} x @param {number} y @param {string} [letter] */
function letterOn(x, y, letter) {
  const props = { class: "letter", transform: `translate(${x + 28} ${y - 48})`, "aria-hidden": true };
  return letter && svg("g", props, svg("circle", { r: 20 }), svg("text", {}, letter));
}

/** @param {BakuganView} view @param {number | null} owner */
function back(view, owner) {
  return svg(
    "g",
    { class: "back", "data-key": "card" },
    svg("rect", CARD),
    svg("path", { d: "M0-46 34 0 0 46-34 0zM0-28 21 0 0 28-21 0z" }),
    owner !== null &&
      svg(
        "g",
        { class: "owner", "data-colour": colourOf(view, owner), transform: "translate(36 56)" },
        svg("circle", { r: 9 }),
        playerMark(owner, colourOf(view, owner), 5.5),
      ),
  );
}

/** @param {BakuganView} view @param {number} slot @param {number} place @param {Props} [props] */
function standing(view, slot, place, props) {
  const balls = view.field[slot];
  const [player, bakugan] = balls[place];
  const transform = balls.length === 1 ? "scale(1.1)" : `translate(${place ? "10 22" : "-10 -22"}) scale(0.85)`;
  const attribute = bakugan === null ? null : view.teams[player].bakugan[bakugan].attribute;
  return svg(
    "g",
    { transform, "data-key": `ball ${player}`, ...props },
    drawBall(player, colourOf(view, player), attribute),
  );
}

/**
 * A ball of radius 30 in its player's colour, with its attribute once that is known.
 * @param {number} player
 * @param {string} colour
 * @param {string | null} attribute
 */
export function drawBall(player, colour, attribute) {
  return svg(
    "g",
    { class: "ball", "data-colour": colour },
    svg("circle", { class: "rim", r: 30 }),
    svg("circle", { class: "body", r: 26.5 }),
    svg("path", { class: "seams", d: "M0 17V26.5M-14.7-8.5-23-13.2M14.7-8.5 23-13.2M0-17a17 17 0 1 0 .01 0" }),
    svg("path", { class: "shine", d: "M-16-15A22 22 0 0 1-3-21.8" }),
    playerMark(player, colour, 12.5),
    attribute &&
      svg(
        "g",
        { class: "attribute", "data-colour": attribute, transform: "translate(20 20)" },
        svg("circle", { r: 13 }),
        attributeMark(attribute, 8.5),
      ),
  );
}
