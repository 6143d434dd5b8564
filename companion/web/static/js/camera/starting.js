// Starts a match with one tap, on the board and with the colours that the camera sees, and otherwise as last time.

import { playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t, word } from "../lib/words.js";
import { freshKey, show } from "../play/acting.js";
import { colourAt, firstPlan, headerOf, nameAt, order } from "../start/plan.js";
import { isSetOut, offerTaughtBoards, seatAsSeen } from "./seating.js";
import { startCellQuestion } from "./entering.js";

/** Gives a function that draws the offer for what is now in sight. */
export async function quickStart() {
  const [{ ludo: offer }, people, matches] = await Promise.all([
    api.get("/api/games"),
    api.get("/api/players"),
    api.get("/api/matches?limit=50"),
  ]);
  await offerTaughtBoards(offer);
  const last = matches.find((/** @type {import("../lib/types.js").Line} */ match) => match.game === "ludo");
  const [usual, key] = [await firstPlan("ludo", offer, people, last?.header), freshKey()];

  return (/** @type {import("./sight.js").Sight | null} */ sight) => {
    if (!sight?.seats.length || !offer.boards[sight.board] || !isSetOut(sight)) {
      return [
        sight?.seats.length ? h("p", {}, t("camera.play.set_out")) : null,
        link(t("camera.play"), "#/new/ludo", { icon: "play" }),
      ];
    }
    const plan = structuredClone(usual);
    seatAsSeen(plan, sight);
    // Nobody has been told who is "Player 2", and everybody knows who is yellow.
    for (const seat of plan.seats)
      if (seat) seat.name ||= word("colour", seat.colour).replace(/^./, (first) => first.toUpperCase());
    const begin = async (/** @type {string} */ board) =>
      show((await api.post("/api/matches", { ...headerOf({ ...plan, board }, offer, people), key })).id);
    const player = (/** @type {number} */ place, /** @type {number} */ turn) =>
      h("span", { class: "tag" }, playerBadge(turn, colourAt(plan, place)), nameAt(plan, place));
    return [
      h("div", { class: "row" }, order(plan).map(player), h("span", { class: "tag" }, t(`preset.${plan.rules}`))),
      startCellQuestion(sight, offer, begin) ??
        button(t("camera.play.now"), () => begin(sight.board), { icon: "play", class: "primary large" }),
      link(t("camera.play.change"), "#/new/ludo", { icon: "edit" }),
    ];
  };
}
