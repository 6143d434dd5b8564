// The dialog in which players say where everything really is. It does what dragging does, without the dragging.

import { colourOf, playerBadge } from "../draw/marks.js";
import { field, form, select } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./acting.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Line, Match, View } from "../lib/types.js" */

/**
 * A `position` line that says what it changes, so that a later correction still reaches the pieces that it leaves alone.
 * @param {View} view
 * @param {Line} changes
 */
export function amended({ position }, changes) {
  const { do: _, ...was } = position;
  return { ...position, ...changes, was };
}

/**
 * @param {Match} match
 * @param {(player: number) => Child} fieldsOf
 * @param {(values: Record<string, string>) => Line} read Makes the position from the fields.
 * @param {Child} [shared] Fields that are no player's.
 */
export function arrange(match, fieldsOf, read, shared) {
  const { view } = match;
  const names = view.header.players.map(({ name }) => name);
  const group = (/** @type {string} */ name, /** @type {number} */ player) =>
    h(
      "fieldset",
      {},
      h("legend", { class: "row" }, playerBadge(player, colourOf(view, player)), name),
      h("div", { class: "fields" }, fieldsOf(player)),
    );
  const save = (/** @type {Record<string, string>} */ values) => {
    const turn = Number(values.turn);
    return send(match, { ...amended(view, read(values)), ...(turn !== view.turn && { turn }) });
  };
  return dialog(t("page.arrange"), (close) =>
    form(
      async (values) => close(await save(values)),
      h("p", { class: "muted" }, t("page.arrange.hint")),
      shared,
      names.map(group),
      field(
        t("page.arrange.turn"),
        select(
          names.map((name, player) => [String(player), name]),
          { name: "turn", value: String(view.turn) },
        ),
      ),
      h("div", { class: "row end pinned" }, h("button", { class: "primary" }, t("page.save"))),
    ),
  );
}
