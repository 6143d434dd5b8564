// The mat's guided set-up: check the sensors, stand a ball on each place, and try the builder's own balls.

import { matMap } from "../draw/heat.js";
import { api, Problem } from "../lib/api.js";
import { button, card, link, notice } from "../lib/controls.js";
import { h, svg, update } from "../lib/dom.js";
import { say, t } from "../lib/words.js";

/** @import { Mat } from "../draw/heat.js" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {{kind: string, sensors: string[], code: string, params: Record<string, any>}} Fault */
/** @typedef {{verdict: keyof typeof TONES, strength: number, needed: number}} Trial */
/** @typedef {{title: string, body: Child, label: string, act: () => Promise<unknown>, other?: Child, back?: Step}} Step */

const STEPS = "/api/mat/setup";
const TONES = /** @type {const} */ ({ good: "good", weak: "warn", too_weak: "bad", too_strong: "bad" });
const SPOT_RADIUS = 12;

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function setUp(root, signal) {
  /** @type {Mat} */
  let mat;
  root.classList.add("mat-setup");
  welcome();

  /**
   * Shows one step. While `act` runs the mat is listening, and if it fails the reason is shown on `back`, or here.
   * @param {Step} step
   * @param {Child} [status]
   */
  function show(step, status = null, listening = false) {
    if (signal.aborted) return;
    const act = async () => {
      show(step, notice("plain", t("mat.setup.listening")), true);
      try {
        await step.act();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        const lost = ["mat.setup.start_again", "mat.setup.no_fit"].includes(error.body.code);
        if (lost) welcome(notice("bad", error.message));
        else show(step.back ?? step, notice("bad", error.message));
      }
    };
    const buttons = h("div", { class: "row" }, button(step.label, act, { class: "primary" }), !listening && step.other);
    update(
      root,
      h("h1", {}, t("mat.setup.title")),
      card(step.title, step.body, buttons, h("div", { class: "stack", role: "status" }, status)),
    );
  }

  /** @param {Child} [status] */
  function welcome(status = null) {
    const act = async () => {
      /** @type {{faults: Fault[]}} */
      const found = await api.post(STEPS);
      if (found.faults.length) return welcome(found.faults.map(fault));
      mat = await api.get("/api/mat");
      if (!mat) return welcome(notice("bad", t("mat.not_connected")));
      const count = mat.slots.flatMap(({ sensors }) => sensors).length;
      place(0, notice("good", t("mat.setup.found", { count })));
    };
    const body = h("p", {}, t("mat.setup.prepare"));
    show({ title: t("mat.setup.sensors"), body, label: t("mat.setup.check"), act }, status);
  }

  /** @param {number} slot @param {Child} [status] */
  function place(slot, status = null) {
    const title = t("mat.setup.place", { place: slot + 1, places: mat.slots.length });
    const text = t("mat.setup.stand", { place: slot + 1 });
    const spot = svg("circle", { class: "spot", r: SPOT_RADIUS });
    const map = matMap(mat, text, (_, number) => ({ lit: number === slot, marks: number === slot && spot }));
    const other = button(t("mat.setup.back"), () => (slot ? place(slot - 1) : welcome()));
    const lifted = async () => {
      await api.put(`${STEPS}/slots/${slot}`);
      if (slot + 1 < mat.slots.length) return place(slot + 1);
      trial([], notice("good", t("mat.setup.learnt", await api.post(`${STEPS}/wiring`))));
    };
    standAndLift({ title, text, map, other, lifted }, status);
  }

  /** @param {Trial[]} tried @param {Child} [status] */
  function trial(tried, status = verdicts(tried)) {
    const lifted = async () => trial([...tried, await api.delete(`${STEPS}/ball`)]);
    const other = link(t("page.done"), "#/mat");
    standAndLift({ title: t("mat.setup.balls"), text: t("mat.setup.try"), other, lifted }, status);
  }

  /**
   * A ball is measured by what goes when it is lifted. If that fails, it must stand again.
   * @param {{title: string, text: string, map?: Child, other: Child, lifted: () => Promise<unknown>}} measure
   * @param {Child} status
   */
  function standAndLift({ title, text, map, other, lifted }, status) {
    const stands = async () => {
      await api.put(`${STEPS}/ball`);
      const body = [h("p", {}, t("mat.setup.take_off")), map];
      show({ title, body, label: t("mat.setup.off"), act: lifted, other, back: stand });
    };
    /** @type {Step} */
    const stand = { title, body: [h("p", {}, text), map], label: t("mat.setup.stands"), act: stands, other };
    show(stand, status);
  }
}

/** @param {Fault} found */
function fault(found) {
  const which = t(`mat.fault.${found.kind}`, { sensors: found.sensors.join(", ") });
  return notice("bad", [h("b", {}, which), " ", say(found)]);
}

/** The latest first. @param {Trial[]} tried */
function verdicts(tried) {
  const said = tried.map(({ verdict, strength, needed }, index) => {
    const figures = { number: index + 1, strength: Math.round(strength), needed: Math.round(needed) };
    return notice(TONES[verdict], [h("b", {}, t("mat.setup.ball", figures)), " ", t(`mat.setup.${verdict}`)]);
  });
  return said.reverse();
}
