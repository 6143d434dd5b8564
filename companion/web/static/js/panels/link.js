// What the panels of the mat, the camera and the broker share.

import { api } from "../lib/api.js";
import { notice, toggle } from "../lib/controls.js";
import { say } from "../lib/words.js";

/** @import { Table } from "../lib/types.js" */

const TONES = /** @type {const} */ ({ ok: "good", waiting: "warn", trouble: "bad" });

/** A link that works may still have something to warn of. @param {Table["links"][string]} health */
export function toneOf({ state, params }) {
  return params?.warns ? "warn" : TONES[state];
}

/**
 * Switches a link on at `address`, or off. Only the host may.
 * @param {Table} table
 * @param {string} name
 * @param {string} label
 * @param {string} address
 */
export function linkSwitch(table, name, label, address) {
  const change = (/** @type {boolean} */ on) => api.patch("/api/settings", { [name]: on ? address : null });
  return toggle(label, name in table.links, change, { disabled: !table.host });
}

/**
 * How a link is doing, and what to do about it. Nothing while it is off.
 * @param {Table} table
 * @param {string} name
 */
export function linkHealth(table, name) {
  const health = table.links[name];
  return health && notice(toneOf(health), say(health));
}
