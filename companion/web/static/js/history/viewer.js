// Steps, plays and scrubs through a match.

import { drawArena } from "../draw/arena.js";
import { drawChoice } from "../draw/choice.js";
import { drawDie } from "../draw/die.js";
import { drawLudo } from "../draw/ludo.js";
import { drawView } from "../draw/view.js";
import { api } from "../lib/api.js";
import { choices, iconButton } from "../lib/controls.js";
import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { listenForKeys } from "../play/keys.js";
import { percent } from "./charts.js";
import { entrant, matchPath } from "./listing.js";
import { chancesChart, choiceAt, luckAndSkill } from "./review.js";
import { isFoul, race, rulings, scoreOf, told } from "./story.js";

/** @import { View } from "../lib/types.js" */
/** @import { Review } from "./review.js" */
/** @import { Replay } from "./types.js" */

const STEP_MS = 700;

/** @param {Replay} match @param {AbortSignal} signal */
export function viewer({ id, game, status, frames, players }, signal) {
  /** @type {View[]} */
  const views = [];
  for (const { changes } of frames) views.push(/** @type {View} */ ({ ...views.at(-1), ...changes }));
  const last = frames.length - 1;
  const [scene, scores, sentence, buttons, modes] = ["scene", "entrants", "sentence", "transport", ""].map((name) =>
    h("div", { class: name }),
  );
  const list = h("ol", { class: "rulings" });
  const slider = h("input", { type: "range", max: last, oninput: () => jump(slider.valueAsNumber) });
  const course = h("div", { class: "course" }, race(views), slider);
  const caption = h("p", { class: "muted small" }, t("replay.race"));
  let [step, timer] = [last, 0];
  /** @type {Review | null} */
  let review = null;

  /** @param {number} to */
  function show(to) {
    step = Math.max(0, Math.min(last, to));
    if (step === last) stop();
    const [view, frame] = [views[step], frames[step]];
    const battle = frame.events.find(({ params }) => params?.sides)?.params;
    const rule = frame.events.find((event) => event.rule)?.rule;
    update(scene, drawing(view), view.game === "bakugan" && battle && drawArena(view, battle.sides, battle.who));
    update(
      scores,
      players.map((player, turn) => entrant(turn, player, view.ranks?.[turn] === 1, figure(view, turn))),
    );
    update(
      sentence,
      view.game === "ludo" && view.last_roll?.value && drawDie(view.last_roll.value),
      h("p", { class: "grow" }, told(frame)),
      rule && h("abbr", { class: "tag", title: t(`rule.${rule}`) }, rule),
    );
    sentence.classList.toggle("foul", isFoul(frame));
    slider.value = String(step);
    slider.ariaLabel = t("replay.step", { step, steps: last });
    course.style.setProperty("--share", String(step / (last || 1)));
    drawButtons();
    markRuling();
  }

  /** @param {View} view */
  function drawing(view) {
    const choice = review && choiceAt(review, step);
    if (!choice || view.game !== "ludo") return drawView(view);
    const verdicts = /** @type {const} */ (["worse", "better"]);
    return drawLudo(
      view,
      {},
      verdicts.map((verdict) => drawChoice(view, choice.player, choice[verdict], verdict)),
    );
  }

  /** @param {View} view @param {number} turn */
  function figure(view, turn) {
    return review ? percent(review.chances[step][turn], 1) : scoreOf(view, turn);
  }

  /** The replay does not wait for it. */
  async function addReview() {
    /** @type {Review | null} */
    const found = await api.get(`${matchPath(id)}/review`);
    // The match may have been put right in between.
    if (signal.aborted || found?.chances.length !== frames.length) return;
    review = found;
    course.firstChild?.replaceWith(chancesChart(found, views[0]));
    caption.textContent = t("replay.chances");
    const visit = (/** @type {number} */ to) => {
      jump(to);
      scene.scrollIntoView({ block: "center" });
    };
    whole.after(luckAndSkill(found, views[0], players, visit));
    show(step);
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
  }

  /** @param {number} to */
  function jump(to) {
    stop();
    show(to);
  }

  function playOrStop() {
    if (timer) return jump(step);
    timer = setInterval(() => show(step + 1), STEP_MS);
    show(step === last ? 0 : step);
  }

  function drawButtons() {
    const key = (/** @type {string} */ name) => ({ class: "square", "aria-keyshortcuts": name });
    update(
      buttons,
      iconButton("first", t("replay.first"), () => jump(0), key("Home")),
      iconButton("back", t("replay.back"), () => jump(step - 1), key("ArrowLeft")),
      iconButton(timer ? "pause" : "play", t(timer ? "replay.pause" : "replay.play"), playOrStop, {
        ...key("Space"),
        class: "square primary",
      }),
      iconButton("forward", t("replay.forward"), () => jump(step + 1), key("ArrowRight")),
      iconButton("last", t("replay.last"), () => jump(last), key("End")),
    );
  }

  /** Scrolls the list alone: the board must stay in sight. */
  function markRuling() {
    const current = [...list.querySelectorAll("li")].findLast((item) => Number(item.dataset.step) <= step);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  }

  /** @param {boolean} everything */
  function listRulings(everything) {
    /** @type {[boolean, string][]} */
    const options = [
      [false, t("replay.highlights")],
      [true, t("replay.all")],
    ];
    update(modes, choices(t("replay.rulings"), options, everything, listRulings));
    list.replaceChildren(...rulings(frames, views[0], everything, jump));
    markRuling();
  }

  sentence.ariaLive = "polite";
  listenForKeys(buttons, signal);
  signal.addEventListener("abort", stop);
  listRulings(false);
  show(last);
  requestAnimationFrame(markRuling);
  const whole = h(
    "div",
    { class: "viewer" },
    scene,
    h("div", { class: "card" }, buttons, course, caption, scores, sentence, modes, list),
  );
  if (game === "ludo" && status !== "unfinished") addReview();
  return whole;
}
