// The camera's view, with Bakugan's cards or ludo's cells drawn over it. A board's corners can be dragged at any time.

import { fetchField, fieldAdvice, fieldView, watchesBakugan } from "../camera/field.js";
import { fetchPhone, invitation, pairedPhone } from "../camera/pairing.js";
import { perspective } from "../camera/perspective.js";
import { shelfCard } from "../camera/shelf.js";
import { fetchFrame, fetchSight, keepLooking } from "../camera/sight.js";
import { sourceChooser } from "../camera/source.js";
import { quickStart } from "../camera/starting.js";
import { viewfinder } from "../camera/viewfinder.js";
import { aim } from "../eye/aim.js";
import { cameraTrouble, lensChooser } from "../eye/controls.js";
import { webcam } from "../eye/webcam.js";
import { api } from "../lib/api.js";
import { button, card, field, link, notice, select } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { table, watch, when } from "../lib/live.js";
import { t, word } from "../lib/words.js";
import { linkHealth } from "../panels/link.js";

/** @import { Sight } from "../camera/sight.js" */
/** @import { Point, Table } from "../lib/types.js" */

const PAUSE_MS = 150;

/** @type {import("../router.js").Screen} */
export default async function camera(root, { args, signal }) {
  root.append(h("h1", {}, t("camera.title")));
  if (!(await when(() => true)).host) return root.append(notice("plain", t("camera.host_only")));
  const builtIn = Object.keys((await api.get("/api/games")).ludo.boards);
  const offerToStart = await quickStart();
  const [picture, advice] = [h("div", { class: "stack" }), h("section", { class: "card" })];
  let boards = builtIn;
  /** @type {Sight | null} */
  let sight = null;
  /** @type {import("../camera/field.js").Field | null} */
  let cards = null;
  const game = args[0] ?? (watchesBakugan(table) ? "bakugan" : "ludo");
  let src = "";
  /** @type {import("../camera/pairing.js").Phone | null} */
  let phone = null;
  /** A board that was chosen here and is not placed yet. @type {string | undefined} */
  let chosen;
  /** Corners that are being dragged. @type {Point[] | null} */
  let dragged = null;

  async function look() {
    phone = table?.settings.camera === "phone" ? await fetchPhone() : null;
    const [seen, found] = game === "bakugan" ? [null, await fetchField()] : [await fetchSight(chosen), null];
    const frame = (seen || found) && (await fetchFrame());
    if (!frame && dragged) return; // a stutter of the stream must not take the corners from under a finger
    const old = src;
    [sight, cards, src] = frame ? [seen, found, URL.createObjectURL(frame)] : [null, null, ""];
    draw();
    await picture.querySelector("img")?.decode().catch(Boolean);
    URL.revokeObjectURL(old);
  }

  /** @param {Sight} shown */
  async function place({ board, corners }) {
    const sent = dragged;
    try {
      await api.put("/api/camera/corners", { board, corners: dragged ?? corners });
      chosen = undefined;
      sight = await fetchSight();
    } finally {
      if (dragged === sent) dragged = null;
      draw();
    }
  }

  /** @param {Sight} shown */
  function view(shown) {
    const corners = dragged ?? shown.corners;
    const follow = perspective(shown.corners, corners);
    return viewfinder({
      src,
      label: t("camera.view"),
      size: shown.size,
      cells: shown.cells.map((cell) => ({ ...cell, at: follow(cell.at) })),
      colours: shown.seats.map((seat) => seat.colour),
      handles: corners,
      handleLabel: (number) => t("camera.corner", { number }),
      onmove(index, to) {
        dragged = corners.map((corner, other) => (other === index ? to : corner));
        draw();
      },
      // A guess needs all its corners moved first, so it waits for the button.
      ondrop: () => dragged && shown.found && place(shown),
    });
  }

  /** @param {Sight} shown */
  function placing(shown) {
    const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => (chosen = target.value);
    const names = [...new Set([...boards, shown.board])];
    return [
      h("p", { class: "muted" }, t("camera.view.hint")),
      field(
        t("camera.board"),
        select(
          names.map((name) => [name, word("board", name)]),
          { value: chosen ?? shown.board, onchange: choose },
        ),
      ),
      !shown.found && button(t("camera.board.place"), () => place(shown), { icon: "check" }),
      !shown.found && link(t("camera.board.unknown"), "#/teach", { icon: "plus" }),
    ];
  }

  function draw() {
    if (!table || signal.aborted) return;
    const shown = table.links.camera && sight;
    const paired = table.settings.camera === "phone" && !table.demo && phone;
    const own = table.settings.camera === "browser" && webcam;
    const blank = h("p", { class: "empty" }, t(table.links.camera ? "camera.no_picture" : "camera.off"));
    const live = table.links.camera && (shown ? view(shown) : cards && fieldView(cards, src));
    update(picture, live || (paired ? invitation(paired) : blank));
    update(
      advice,
      h("h2", {}, t("camera.view")),
      h("div", { class: "stack", role: "status" }, (own && !live && cameraTrouble(own)) || health(table, shown, game)),
      game === "bakugan" && fieldAdvice(),
      h(
        "div",
        { class: "stack" },
        table.match?.view.game === game && table.match.view.status === "playing"
          ? link(t("camera.back"), "#/", { icon: "play", class: "primary" })
          : game === "bakugan"
            ? link(t("page.welcome.play"), "#/new/bakugan", { icon: "play", class: "primary" })
            : offerToStart(shown || null),
      ),
      h("div", { class: "stack" }, shown && placing(shown)),
      paired && pairedPhone(paired),
      own && lensChooser(own),
    );
  }

  const shelf = shelfCard((taught) => (boards = [...builtIn, ...taught.map((board) => board.name)]));
  const beside = h(
    "div",
    { class: "stack" },
    advice,
    card(t("camera.source"), sourceChooser(signal)),
    game === "ludo" && shelf,
  );
  root.classList.add("wide");
  root.append(h("div", { class: "camera" }, picture, beside));
  watch(draw, signal);
  webcam.addEventListener("change", draw, { signal });
  keepLooking(look, PAUSE_MS, signal);
}

/** @param {Table} now @param {Sight | null} sight @param {string} game */
function health(now, sight, game) {
  // Until a Bakugan match begins, the camera is looking for a ludo board.
  if (game === "bakugan" && now.links.camera?.code === "camera.link.no_board") return null;
  const troubles = (sight?.troubles ?? []).map((trouble) => `camera.trouble.${trouble}`);
  const way = sight && aim(sight);
  return [
    linkHealth(now, "camera"),
    way && notice("warn", t(way)),
    troubles.filter((code) => code !== now.links.camera.code).map((code) => notice("warn", t(code))),
  ];
}
