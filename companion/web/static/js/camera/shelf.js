// The boards that have been taught: to download, upload and delete.

import { drawBoard } from "../draw/board.js";
import { Problem, api } from "../lib/api.js";
import { fileButton, iconButton, link, notice } from "../lib/controls.js";
import { confirmed, toast } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { say, t } from "../lib/words.js";
import { PAWN_COLOURS } from "../start/plan.js";

/** @typedef {import("../lib/types.js").Board & {name: string, geometry: object, colours: string[]}} Taught */

/** Posts a board, and asks before it replaces a namesake. False if the answer was no. @param {string} path @param {Blob} body @param {Record<string, string>} [query] */
export async function saveBoard(path, body, query = {}) {
  const post = (/** @type {string} */ replace) =>
    api.post(`${path}?${new URLSearchParams({ ...query, replace })}`, body);
  const saved = await post("false").catch(async (error) => {
    if (!(error instanceof Problem && error.status === 409)) throw error;
    return (await confirmed(t("camera.boards"), error.message, t("camera.boards.replace"))) && post("true");
  });
  if (saved) toast(t("camera.boards.saved", saved));
  return Boolean(saved);
}

/** A card that keeps itself up to date. @param {(boards: Taught[]) => unknown} onchange */
export function shelfCard(onchange) {
  const root = h("section", { class: "card" });

  /** @param {Taught} board */
  function row(board) {
    const path = `/api/boards/${encodeURIComponent(board.name)}`;
    const [download, remove] = [t("camera.boards.download", board), t("camera.boards.delete", board)];
    const forget = async () =>
      (await confirmed(remove, t("camera.boards.delete.about"), t("page.delete"))) && api.delete(path).then(load);
    return h(
      "li",
      { class: "taught" },
      drawBoard(board, board.colours.length ? board.colours : PAWN_COLOURS, { "aria-hidden": true }),
      h("b", { class: "grow" }, board.name),
      link(null, path, { icon: "download", class: "quiet square", download: true, "aria-label": download }),
      iconButton("trash", remove, forget),
    );
  }

  async function load() {
    /** @type {{boards: Taught[], troubles: import("../lib/words.js").Saying[]}} */
    const { boards, troubles } = await api.get("/api/boards");
    update(
      root,
      h("h2", {}, t("camera.boards")),
      h("p", { class: "muted" }, t("camera.boards.about")),
      troubles.map((trouble) => notice("warn", say(trouble))),
      boards.length > 0 && h("ul", { class: "list" }, boards.map(row)),
      h(
        "div",
        { class: "row" },
        link(t("camera.teach"), "#/teach", { icon: "plus" }),
        fileButton(t("camera.boards.upload"), ".json,application/json", (file) =>
          saveBoard("/api/boards", file).then(load),
        ),
      ),
    );
    onchange(boards);
  }

  load();
  return root;
}
