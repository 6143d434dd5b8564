// Typing in a result, and putting it or a match's day right.

import { api } from "../lib/api.js";
import { field, form, select } from "../lib/controls.js";
import { dialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { freshKey } from "../play/acting.js";
import { games, matchPath } from "./listing.js";

/** @import { Listed, Person } from "./types.js" */

const PLACES = [1, 2, 3, 4, 5, 6];

/** By the viewer's calendar, as a date field has it. @param {Date} moment */
function dayOf(moment) {
  return new Date(Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate())).toISOString().slice(0, 10);
}

/** The same time on another day, so that an evening's matches keep their order. @param {Date} moment @param {string} day */
function movedTo(moment, day) {
  if (day === dayOf(moment)) return moment.toISOString();
  return new Date(Math.min(Date.now(), +new Date(`${day}T${moment.toTimeString().slice(0, 8)}`))).toISOString();
}

/** @param {Date} moment */
function dayField(moment) {
  const value = dayOf(moment);
  const max = [value, dayOf(new Date())].sort()[1];
  return field(t("history.enter.day"), h("input", { type: "date", name: "day", value, max, required: true }));
}

function saveButton() {
  return h("div", { class: "row end" }, h("button", { class: "primary" }, t("page.save")));
}

/** Gives true if it was changed. @param {Listed} match */
export function changeDay({ id, started }) {
  const moment = new Date(started ?? Date.now());
  return dialog(t("history.edit_day"), (close) =>
    form(
      ({ day }) => api.patch(matchPath(id), { started: movedTo(moment, day) }).then(() => close(true)),
      dayField(moment),
      saveButton(),
    ),
  );
}

/** Gives true if a result was saved. @param {Person[]} people @param {Listed} [typed] The one to change. */
export function enterResult(people, typed) {
  const [moment, key] = [new Date(typed?.started ?? Date.now()), freshKey()];
  const finish = [...(typed?.players ?? [])].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const player = (/** @type {number} */ place, /** @type {number} */ number) =>
    h(
      "div",
      { class: "finisher" },
      field(
        number ? t("history.enter.other", { number }) : t("history.winner"),
        h("input", {
          name: `player${number}`,
          value: finish[number]?.name,
          placeholder: " ",
          list: "known",
          maxlength: 64,
          required: number < 2,
          autocomplete: "off",
        }),
      ),
      number > 0 &&
        select(PLACES.slice(0, place).map(placeOption), {
          name: `place${number}`,
          value: String(finish[number]?.place ?? 2),
          "aria-label": t("history.enter.place", { number: place }),
        }),
    );

  /** @param {Record<string, string>} values */
  function save(values) {
    const named = [...PLACES.keys()].filter((number) => values[`player${number}`].trim());
    const players = named.map((number) => {
      const name = values[`player${number}`];
      return { name, id: finish.find((one) => one.name === name)?.id };
    });
    const ranks = named.map((number) => Math.min(Number(values[`place${number}`] ?? 1), named.length));
    const result = { game: values.game, started: movedTo(moment, values.day), players, ranks };
    return typed
      ? api.put(`/api/results/${encodeURIComponent(typed.id)}`, result)
      : api.post("/api/results", { ...result, key });
  }

  return dialog(t(typed ? "history.edit" : "history.enter"), (close) =>
    form(
      (values) => save(values).then(() => close(true)),
      h("p", { class: "muted" }, t("history.enter.about")),
      h(
        "div",
        { class: "pair" },
        field(t("history.game"), select(games(), { name: "game", value: typed?.game ?? "ludo" })),
        dayField(moment),
      ),
      PLACES.map(player),
      h(
        "datalist",
        { id: "known" },
        people.map(({ name }) => h("option", { value: name })),
      ),
      saveButton(),
    ),
  );
}

/** @param {number} place @returns {[string, string]} */
function placeOption(place) {
  return [String(place), place === 1 ? t("history.enter.draw") : t("page.place", { place })];
}
