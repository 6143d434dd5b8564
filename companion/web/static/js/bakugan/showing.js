// Pieces that are shown to the camera for the collection.

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { dialog, toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { pieceList } from "./finding.js";
import { editBakugan, editNewGate, gateLabel } from "./pieces.js";

/** @import { Piece } from "../lib/types.js" */

const LOOK_MS = 300;

/** @param {Piece[]} pieces @param {string | null} owner */
export async function showPiece(pieces, owner) {
  const seen = await awaitPiece();
  const add = (/** @type {object} */ facts) => api.post("/api/collection", { kind: seen.kind, owner, ...facts });
  if (seen?.kind === "bakugan") await editBakugan({ owner, attribute: seen.attribute }, add);
  if (seen?.kind !== "gate") return;

  const gates = pieces.filter((piece) => piece.kind === "gate");
  const isNew = !gates.length || (await whichGate(gates, seen.known));
  const gate = isNew === true ? await editNewGate(gates, owner, add) : isNew;
  if (gate && (await api.post("/api/camera/faces", { piece: gate.id, shown: true })).kept) {
    toast(t("field.face.kept", { name: gate.name }));
  }
}

/** Gives what the camera has found, or undefined if the dialog was dismissed first. */
async function awaitPiece() {
  await api.get("/api/camera/showing?anew=true");
  let timer = 0;
  const seen = await dialog(t("field.show"), (close) => {
    const look = () => api.get("/api/camera/showing").then((piece) => piece && close(piece), Boolean);
    timer = setInterval(look, LOOK_MS);
    return h("p", {}, t("field.show.how"));
  });
  clearInterval(timer);
  return seen;
}

/** Gives one of the gates, or true for a new one. @param {(Piece & {kind: "gate"})[]} gates @param {string | null} known */
function whichGate(gates, known) {
  return dialog(t("field.show.which"), (close) => [
    known && h("p", {}, t("field.face.known", { name: known })),
    button(t("page.collection.add_gate"), () => close(true), { icon: "plus", class: "primary" }),
    pieceList(gates, (gate) => button(gateLabel(gate), () => close(gate), { class: "option" })).element,
  ]);
}
