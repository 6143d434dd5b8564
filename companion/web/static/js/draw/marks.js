// Shapes that tell players and attributes apart without their colours.

import { svg } from "../lib/dom.js";

/** A shape belongs to a colour, so a player keeps it whoever goes first. Each fits a circle of radius 10. @type {Record<string, string>} */
const PLAYER_SHAPES = {
  red: "M0-10 2.9-3.9 9.5-3.1 4.7 1.5 5.9 8.1 0 4.9-5.9 8.1-4.7 1.5-9.5-3.1-2.9-3.9z",
  green: "M0 8.5C-13 0-8-12 0-4.5 8-12 13 0 0 8.5z",
  yellow: "M0-9 8.5 6h-17z",
  blue: "M-6.5-6.5h13v13h-13z",
  orange: "M3-10-7 2h5.5L-3 10 7-2H1.5z",
  teal: "M0-10 7 0 0 10-7 0z",
  purple: "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
  pink: "M-8 6V-6l4.5 5L0-8l3.5 7L8-6V6z",
  black: "M0-8a8 8 0 1 0 .01 0zM0-4a4 4 0 1 1-.01 0z",
  white: "M-7-7H7L-7 7H7z",
  brown: "M-7-7h5V7h-5zM2-7h5V7H2z",
  silver: "M-9 4a9 9 0 0 1 18 0z",
};

/** For colours that have none: by player, the shapes of the rarest colours. */
const SPARE_SHAPES = Object.values(PLAYER_SHAPES).reverse();

/** A flame, a drop, a mountain, a sun, a moon and a leaf. @type {Record<string, string>} */
const ATTRIBUTE_SHAPES = {
  pyrus: "M0-10C1-5 7-3 7 3A7 6.5 0 0 1-7 3C-7 0-5.5-2-4-4-3.5-2-2.5-1-1.5-1-3-4-2-8 0-10z",
  aquos: "M0-10C3-5 6.5-1.5 6.5 2.5a6.5 6.5 0 0 1-13 0C-6.5-1.5-3-5 0-10z",
  subterra: "M-9.5 6-3-8 1-1 4-4 9.5 6z",
  haos: "M0-10 2-4.8 7-7 4.8-2 10 0 4.8 2 7 7 2 4.8 0 10-2 4.8-7 7-4.8 2-10 0-4.8-2-7-7-2-4.8z",
  darkus: "M1-9A9 9 0 1 0 8.5 3 7.2 7.2 0 0 1 1-9z",
  ventus: "M8-8C9 3 3 9-4 6L-7 9-8.5 7.5 2-2.5-6 3.5C-8-4-1-8 8-8z",
};

export const ATTRIBUTES = Object.keys(ATTRIBUTE_SHAPES);

/** For Bakugan, whose players have no colour of their own. None of these is an attribute's. */
export const PLAYER_COLOURS = ["orange", "teal", "purple", "pink"];

/** @param {{header: {players: Record<string, any>[]}}} view @param {number} player @returns {string} */
export function colourOf(view, player) {
  return view.header.players[player].colour ?? PLAYER_COLOURS[player];
}

/** @param {number} player @param {string} colour @param {number} radius */
export function playerMark(player, colour, radius) {
  const d = Object.hasOwn(PLAYER_SHAPES, colour) ? PLAYER_SHAPES[colour] : SPARE_SHAPES[player];
  return svg("path", { class: "mark", d, transform: `scale(${radius / 10})` });
}

/** @param {string} attribute @param {number} radius */
export function attributeMark(attribute, radius) {
  return svg("path", { class: "mark", d: ATTRIBUTE_SHAPES[attribute], transform: `scale(${radius / 10})` });
}

/**
 * A player's disc, to stand beside a name.
 * @param {number} player
 * @param {string} colour
 */
export function playerBadge(player, colour) {
  return badge(colour, playerMark(player, colour, 9.5));
}

/** @param {string} attribute */
export function attributeBadge(attribute) {
  return badge(attribute, attributeMark(attribute, 10));
}

/** @param {string} colour @param {SVGElement} mark */
function badge(colour, mark) {
  return svg(
    "svg",
    { class: "badge", viewBox: "-16 -16 32 32", "data-colour": colour, "aria-hidden": true },
    svg("circle", { r: 15 }),
    mark,
  );
}
