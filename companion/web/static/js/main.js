import { sendWebcamWhenWanted } from "./eye/webcam.js";
import { Problem } from "./lib/api.js";
import { ignoreStrayClicks } from "./lib/clicks.js";
import { link, notice } from "./lib/controls.js";
import { toast } from "./lib/dialogs.js";
import { h, update } from "./lib/dom.js";
import { retell, stayConnected, watchConnection } from "./lib/live.js";
import { preference } from "./lib/preferences.js";
import { loadLanguage, t } from "./lib/words.js";
import { route, showScreen } from "./router.js";
import { SCREENS } from "./screens.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const theme = preference("theme");
  document.documentElement.dataset.theme = theme !== "system" ? theme : systemIsDark.matches ? "dark" : "light";
}

function drawBar() {
  const here = route().screen;
  const places = SCREENS.filter((screen) => screen.icon).map((screen) =>
    link(h("span", {}, t(screen.title)), `#/${screen.path}`, {
      icon: screen.icon,
      class: "quiet",
      "aria-label": t(screen.title),
      "aria-current": screen === here ? "page" : null,
    }),
  );
  const brand = [h("img", { src: "/static/icon.svg", alt: "" }), h("span", {}, "Table Companion")];
  update(
    /** @type {HTMLElement} */ (document.getElementById("bar")),
    link(brand, "#/", { class: "quiet brand", "aria-label": "Table Companion" }),
    h("nav", {}, places),
  );
}

/** @param {boolean} online */
function showConnection(online) {
  // A phone whose key was withdrawn gets the page that says how to join.
  if (!online) fetch("/", { method: "HEAD" }).then(({ status }) => status === 401 && location.reload(), Boolean);
  update(
    /** @type {HTMLElement} */ (document.getElementById("connection")),
    !online && notice("bad", t("page.offline")),
  );
}

async function show() {
  drawBar();
  try {
    await showScreen();
  } catch (error) {
    // A browser never asks again for a module that it could not fetch, so the page starts afresh once it can.
    if (!(await isReachable())) watchConnection((online) => online && location.reload());
    else throw error;
  }
}

function isReachable() {
  return fetch("/", { method: "HEAD" }).then(Boolean, () => false);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  toast(event.reason.message, "bad");
});
addEventListener("preference:theme", applyTheme);
systemIsDark.addEventListener("change", applyTheme);
applyTheme();

ignoreStrayClicks();
stayConnected();
await loadLanguage();
retell();
watchConnection(showConnection);
sendWebcamWhenWanted();
addEventListener("preference:language", () => loadLanguage().then(retell).then(show));
addEventListener("hashchange", show);
show();
