// How to move a camera until all of the board is in sight.

/** @import { Sight } from "../camera/sight.js" */

/**
 * The code of a sentence, or null if every cell is in the picture or the board has not been found.
 * @param {Sight} sight
 */
export function aim({ found, size: [width, height], cells }) {
  if (!found) return null;
  const [xs, ys] = [0, 1].map((axis) => cells.flatMap(({ at, radius }) => [at[axis] - radius, at[axis] + radius]));
  const beyond = {
    left: -Math.min(...xs),
    right: Math.max(...xs) - width,
    up: -Math.min(...ys),
    down: Math.max(...ys) - height,
  };
  const [side, most] = Object.entries(beyond).sort((a, b) => b[1] - a[1])[0];
  if (most <= 0) return null;
  return beyond.left + beyond.right > 0 || beyond.up + beyond.down > 0 ? "eye.aim.back" : `eye.aim.${side}`;
}
