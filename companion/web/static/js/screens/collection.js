import { deckCards, fetchDecks } from "../bakugan/decks.js";
import { found, wishControls } from "../bakugan/finding.js";
import { bakuganLabel, editBakugan, editGate, gateLabel } from "../bakugan/pieces.js";
import { showPiece } from "../bakugan/showing.js";
import { wantsSemicolons } from "../history/dialogs.js";
import { filtersInAddress, keepInAddress } from "../history/filters.js";
import { api } from "../lib/api.js";
import { button, card, fileButton, link, notice, select } from "../lib/controls.js";
import { toast } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { table } from "../lib/live.js";
import { language, listOf, t } from "../lib/words.js";

/** @import { Piece } from "../lib/types.js" */

const COLUMNS = "name, owner, attribute, g, pyrus, aquos, subterra, haos, darkus, ventus";
/** How many more pieces of a kind each "Show more" adds. */
const AT_A_TIME = 30;

/** @type {import("../router.js").Screen} */
export default async function collection(root) {
  /** @type {{name: string}[]} */
  const players = await api.get("/api/players");
  const byName = new Intl.Collator(language, { numeric: true }).compare;
  /** The `owner` also gets the new pieces. */
  const filters = filtersInAddress({ search: "", owner: "", order: "name" });
  const most = { bakugan: AT_A_TIME, gate: AT_A_TIME };
  /** @type {Piece[]} */
  let pieces = [];
  /** The ids of the cards that the camera knows. @type {number[]} */
  let withFaces = [];
  /** @type {import("../bakugan/decks.js").Decks} */
  let decks;
  /** What the last import left out. @type {string[]} */
  let leftOut = [];

  async function reload() {
    [pieces, withFaces, decks] = await Promise.all([
      api.get("/api/collection"),
      api.get("/api/collection/faces"),
      fetchDecks(),
    ]);
    draw();
  }

  /** @param {Piece} piece */
  function edit(piece) {
    const path = `/api/collection/${piece.id}`;
    const save = (/** @type {object} */ facts) => {
      const whole = { kind: piece.kind, owner: piece.owner, ...facts };
      return (piece.id === undefined ? api.post("/api/collection", whole) : api.put(path, whole)).then(reload);
    };
    const remove = piece.id === undefined ? undefined : () => discard(piece);
    return piece.kind === "gate" ? editGate(piece, save, remove) : editBakugan(piece, save, remove);
  }

  /** @param {Piece} piece */
  async function discard({ id, ...piece }) {
    await api.delete(`/api/collection/${id}`);
    const restore = button(t("page.undo"), () => api.post("/api/collection", piece).then(reload));
    // The toast belongs to the screen, so it waits for the dialog to close.
    reload().then(() => toast(t("page.collection.removed", { name: piece.name }), "plain", restore));
  }

  /** @param {File} file */
  async function importFile(file) {
    const { added, ignored_columns: columns, set_aside: rows } = await api.post("/api/collection/import", file);
    leftOut = [
      columns && t("collection.ignored", { names: listOf(columns) }),
      rows && t("collection.set_aside", { names: listOf(rows) }),
    ].filter(Boolean);
    await reload();
    scrollTo(0, 0);
    toast(t("page.collection.added", { count: added }));
  }

  /** @param {Piece["kind"]} kind @param {string} add */
  function shelf(kind, add) {
    const { owner } = filters;
    const owned = pieces.filter((piece) => piece.kind === kind && (!owner || piece.owner === owner));
    const shown = found(owned, filters);
    const entry = (/** @type {Piece} */ piece) =>
      button(
        [
          piece.kind === "gate" ? gateLabel(piece) : bakuganLabel(piece),
          !owner && piece.owner && h("span", { class: "tag" }, piece.owner),
          withFaces.includes(Number(piece.id)) && [icon("camera"), h("span", { class: "unseen" }, t("field.face.has"))],
          icon("edit"),
        ],
        () => edit(piece),
        { class: "option", "data-key": piece.id },
      );
    const showMore = () => {
      most[kind] += AT_A_TIME;
      draw();
    };
    return [
      button(add, () => edit(/** @type {Piece} */ ({ kind, owner: owner || null })), {
        icon: "plus",
        class: "primary",
      }),
      shown.slice(0, most[kind]).map(entry),
      shown.length > most[kind] && button(t("collection.more"), showMore, { "data-key": "more" }),
      !shown.length && h("p", { class: "empty" }, t(owned.length ? "collection.none_found" : "page.collection.empty")),
    ];
  }

  /** @param {keyof typeof filters} name @param {string} value */
  function narrow(name, value) {
    filters[name] = value;
    keepInAddress("collection", filters);
    draw();
  }

  /** @param {keyof typeof filters} name @param {string} label @param {[string, string][]} options */
  function choice(name, label, options) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => narrow(name, target.value);
    return select(options, { name, value: filters[name], "aria-label": label, onchange });
  }

  function draw() {
    const names = new Set([...players.map(({ name }) => name), ...pieces.flatMap((piece) => piece.owner ?? [])]);
    if (!names.has(filters.owner)) filters.owner = "";
    /** @type {[string, string][]} */
    const owners = [...names].sort(byName).map((name) => [name, name]);
    update(
      root,
      h("h1", {}, t("page.collection")),
      h("p", { class: "muted" }, t("page.collection.hint")),
      leftOut.map((sentence) => notice("warn", sentence)),
      table?.links.camera &&
        !table.demo &&
        h(
          "div",
          { class: "row" },
          button(t("field.show"), () => showPiece(pieces, filters.owner || null).then(reload), { icon: "camera" }),
        ),
      h(
        "div",
        { class: "finder", role: "search", "data-key": "finder" },
        wishControls(filters, narrow),
        choice("owner", t("page.players"), [["", t("page.collection.everybody")], ...owners]),
      ),
      h(
        "div",
        { class: "grid top", "data-key": "shelves" },
        card([icon("ball"), t("page.bakugan")], shelf("bakugan", t("page.collection.add_bakugan"))),
        card([icon("card"), t("page.gate_cards")], shelf("gate", t("page.collection.add_gate"))),
        deckCards(decks, reload),
      ),
      card(
        t("page.collection.sheet"),
        h("p", { class: "muted" }, t("page.collection.columns"), " ", h("code", {}, COLUMNS)),
        h(
          "div",
          { class: "row" },
          fileButton(t("page.collection.import"), ".csv,.tsv,.txt,.xlsx", importFile),
          link(t("collection.export"), `/api/collection/export?semicolons=${wantsSemicolons()}`, {
            icon: "download",
            download: true,
          }),
        ),
      ),
    );
  }

  await reload();
}
