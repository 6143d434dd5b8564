// /eye makes this browser's camera the table's. It asks for news with plain requests, since iOS opens no WebSocket to
// a certificate that was only waved through.

import { cardOutlines, fetchField, watchesBakugan } from "../camera/field.js";
import { fetchSight } from "../camera/sight.js";
import { outlines } from "../camera/viewfinder.js";
import { Problem, api } from "../lib/api.js";
import { button, link, notice } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { prefer } from "../lib/preferences.js";
import { announce, soundIsBlocked, soundIsOn } from "../lib/sound.js";
import { loadLanguage, say, t } from "../lib/words.js";
import { answer } from "../play/acting.js";
import { stayAwake } from "../play/awake.js";
import { ruling, speakNews } from "../play/telling.js";
import { aim } from "./aim.js";
import { Camera, pause } from "./camera.js";
import { cameraTrouble, lensChooser } from "./controls.js";

/** @import { Sight } from "../camera/sight.js" */
/** @import { Table } from "../lib/types.js" */

const NEWS_MS = 250;
const SIGHT_MS = 700;
const PATIENCE_MS = 8000;

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const [camera, running] = [new Camera(), new AbortController()];
const [overlay, panel] = [h("div", { class: "overlay" }), h("div", { class: "stack" })];
const view = h("div", { class: "viewfinder" }, camera.video, overlay);

/** @type {Table | null} */
let table = null;
/** @type {Sight | null} */
let sight = null;
/** @type {import("../camera/field.js").Field | null} */
let field = null;
/** The computer does not answer, so what it last said may no longer hold. */
let isAway = false;

async function hearNews() {
  const response = await fetch("/api/table", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  isAway = !response;
  if (!response) throw new Problem(0, { code: "page.offline" });
  const news = await response.json();
  if (!response.ok) throw new Problem(response.status, news);
  if (table) speakNews(table, news);
  table = news;
}

async function look() {
  [sight, field] = watchesBakugan(table) ? [null, await fetchField()] : [await fetchSight(), null];
}

/** @param {() => Promise<unknown>} step @param {number} ms */
async function repeat(step, ms) {
  while (!running.signal.aborted) {
    // The camera's own requests tell of a lost connection.
    await step().catch((error) => error instanceof Problem && error.status === 403 && turnAway());
    draw();
    await pause(ms);
  }
}

function turnAway() {
  running.abort();
  stayAwake(false);
  root.replaceChildren(h("h1", { class: "unseen" }, t("camera.title")), notice("bad", t("eye.not_paired")));
}

function draw() {
  const { videoWidth, videoHeight } = camera.video;
  const shape = videoWidth / videoHeight || 16 / 9;
  view.style.setProperty("--shape", String(shape));
  // Just after a turn, the table has not yet seen the picture's new shape.
  const seen = !camera.trouble && sight?.found && sight.size[0] > sight.size[1] === shape > 1 ? sight : null;
  update(
    overlay,
    seen &&
      outlines(
        seen.size,
        seen.cells,
        seen.seats.map((seat) => seat.colour),
      ),
    !camera.trouble && field && cardOutlines(field),
  );
  update(
    panel,
    h("h1", { class: "unseen" }, t("camera.title")),
    h("div", { class: "stack", role: "status" }, cameraTrouble(camera) ?? advice()),
    isAway ? !table?.host && h("p", {}, t("eye.away")) : table && theRuling(table),
    voiceButton(),
    lensChooser(camera),
    table?.host && link(t("page.table"), "/", { icon: "die", target: "_blank" }),
  );
}

function advice() {
  const health = table?.links.camera;
  if (!health) return null;
  const way = sight && aim(sight);
  if (way) return notice("warn", t(way));
  if (health.code === "camera.link.no_board") return [notice("warn", say(health)), h("p", {}, t("eye.aim.board"))];
  if (health.state !== "ok") return notice("warn", say(health));
  if (field && !field.cards.length) return [notice("good", say(health)), h("p", {}, t("field.aim"))];
  if (sight?.troubles.length) return notice("warn", t(`camera.trouble.${sight.troubles[0]}`));
  return notice("good", table?.match?.view.status === "playing" ? say(health) : t("eye.ready"));
}

/** @param {Table} now */
function theRuling({ match, call }) {
  if (!match) return null;
  const { before, next } = ruling(match, call);
  return [
    h("p", { class: "muted" }, before.map(say).join(" ")),
    h("p", { class: "ruling" }, say(next)),
    call?.choices.map((choice, index) =>
      button(say(choice), () => answer(call, index), { "data-key": `${call.id} ${index}` }),
    ),
  ];
}

function voiceButton() {
  const isHeard = soundIsOn() && !soundIsBlocked();
  function toggle() {
    prefer("sound", isHeard ? "off" : "on");
    announce(t("page.sound.sample"));
    draw();
  }
  return button(t(isHeard ? "page.sound.off" : "page.sound.speak"), toggle, { icon: isHeard ? "mute" : "sound" });
}

async function pairByTheCode() {
  const code = new URLSearchParams(location.search).get("pair");
  if (code) await api.post("/api/eye/pair", { code });
  history.replaceState(null, "", location.pathname);
}

/** On the computer itself, opening this page is what chooses the camera. */
async function becomeTheCamera() {
  await hearNews();
  if (table?.host) await api.patch("/api/settings", { camera: "browser" });
}

async function start() {
  // A phone that has joined by plain HTTP is given no camera by its browser.
  if (!isSecureContext) return turnAway();
  try {
    await pairByTheCode();
    await hearNews();
  } catch (error) {
    if (error instanceof Problem && error.status === 403) return turnAway();
    root.replaceChildren(notice("bad", t("page.offline")));
    return setTimeout(start, SIGHT_MS);
  }
  root.replaceChildren(view, panel);
  stayAwake(true);
  camera.addEventListener("change", draw);
  camera.run(running.signal, becomeTheCamera);
  repeat(hearNews, NEWS_MS);
  repeat(look, SIGHT_MS);
}

await loadLanguage();
document.title = `${t("camera.title")} · Table Companion`;
start();
