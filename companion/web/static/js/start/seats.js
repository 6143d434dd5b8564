// Who plays: the seats round a table.

import { fetchDecks, saveTeam, teamLabel } from "../bakugan/decks.js";
import { pieceList } from "../bakugan/finding.js";
import { bakuganLabel, editBakugan } from "../bakugan/pieces.js";
import { attributeBadge, playerBadge } from "../draw/marks.js";
import { api } from "../lib/api.js";
import { button, card, choices, iconButton, select } from "../lib/controls.js";
import { dialog, toast } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { t, word } from "../lib/words.js";
import { playedBy } from "./computer.js";
import {
  MOST_SEATS,
  PAWN_COLOURS,
  TEAM_SIZE,
  colourAt,
  nameAt,
  order,
  refreshTeam,
  rename,
  sameName,
  sit,
  useBoard,
} from "./plan.js";

/** @import { Team } from "../bakugan/decks.js" */
/** @import { Bakugan, Piece } from "../lib/types.js" */
/** @import { Member, Offer, Person, Plan, Seat } from "./plan.js" */

/** Changes the plan, and draws it again. @typedef {(change?: () => unknown) => void} Edit */

/** More than these are found by typing. */
const PEOPLE_SHOWN = 8;

/** @param {Plan} plan @param {Offer} offer @param {Person[]} people @param {Edit} edit */
export function playersCard(plan, { boards }, people, edit) {
  const waiting = people.filter(({ name }) => !plan.seats.some((seat) => seat && sameName(seat.name, name)));
  const blank = plan.seats.findIndex((seat) => seat?.name.trim() === "" && !seat.computer);
  const free = blank >= 0 ? blank : plan.seats.indexOf(null);
  const invite = (/** @type {Person} */ { id, name, last }) =>
    button(name, () => edit(() => sit(plan, free, name, { ...last[plan.game], id })), { icon: "plus" });
  const seated = order({ ...plan, first: 0 });
  /** @type {[Plan["first"], string][]} */
  const starters = seated.map((place) => [place, nameAt(plan, place)]);
  starters.push(["lot", t("page.start.lot")]);
  return card(
    t("page.players"),
    h("p", { class: "muted small" }, t("page.start.seating")),
    h(
      "div",
      { class: "seats" },
      plan.seats.map((seat, place) =>
        seat ? takenSeat(plan, seat, place, people, edit) : freeSeat(plan, place, edit),
      ),
    ),
    boards &&
      plan.seats.every(Boolean) &&
      seated.length < MOST_SEATS &&
      freeSeat(plan, seated.length, (change) =>
        edit(() => {
          useBoard(plan, boards, String(plan.board), seated.length + 1);
          change?.();
        }),
      ),
    h(
      "datalist",
      { id: "people" },
      waiting.map(({ name }) => h("option", { value: name })),
    ),
    free >= 0 && waiting.length > 0 && h("div", { class: "row" }, waiting.slice(0, PEOPLE_SHOWN).map(invite)),
    h("h3", {}, t("page.start.first")),
    choices(t("page.start.first"), starters, plan.first === "lot" ? "lot" : order(plan)[0], (first) =>
      edit(() => (plan.first = first)),
    ),
  );
}

/** @param {Plan} plan @param {number} place @param {Edit} edit */
function freeSeat(plan, place, edit) {
  const take = () => {
    edit(() => sit(plan, place, ""));
    document.getElementById(`seat-${place}`)?.focus();
  };
  return button(t("page.start.add_player"), take, { icon: "plus", class: "seat free" });
}

/** @param {Plan} plan @param {Seat} seat @param {number} place @param {Person[]} people @param {Edit} edit */
function takenSeat(plan, seat, place, people, edit) {
  const colour = colourAt(plan, place);
  return h(
    "div",
    { class: "seat", "data-colour": colour },
    h("input", {
      id: `seat-${place}`,
      value: seat.name,
      placeholder: nameAt(plan, place),
      "aria-label": t("page.name"),
      list: !seat.computer && "people",
      maxlength: 64,
      autocomplete: "off",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        edit(() => rename(plan, seat, target.value, people)),
    }),
    playerBadge(order(plan).indexOf(place), colour),
    plan.game === "ludo" ? colourChoice(plan, seat, edit) : teamChoice(seat, nameAt(plan, place), edit),
    iconButton("close", t("page.start.remove", { player: nameAt(plan, place) }), () =>
      edit(() => (plan.seats[place] = null)),
    ),
    plan.game === "ludo" && playedBy(plan, seat, place, edit),
  );
}

/**
 * Taking another player's colour swaps the two.
 * @param {Plan} plan
 * @param {Seat} seat
 * @param {Edit} edit
 */
function colourChoice(plan, seat, edit) {
  const change = (/** @type {string} */ colour) => {
    for (const other of plan.seats) if (other !== seat && other?.colour === colour) other.colour = seat.colour;
    seat.colour = colour;
  };
  return select(
    [...new Set([...PAWN_COLOURS, seat.colour])].map((colour) => [colour, word("colour", colour)]),
    {
      value: seat.colour,
      "aria-label": t("page.start.colour"),
      onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => edit(() => change(target.value)),
    },
  );
}

/** @param {Seat} seat @param {string} owner @param {Edit} edit */
function teamChoice(seat, owner, edit) {
  const title = t("page.start.team_of", { player: owner });
  const label = seat.team.length ? seat.team.map(({ attribute }) => attributeBadge(attribute)) : t("page.start.team");
  return button(label, () => pickTeam(seat, owner, title).then(() => edit()), { "aria-label": title });
}

/** @param {Seat} seat @param {string} owner @param {string} title */
async function pickTeam(seat, owner, title) {
  /** @type {Piece[]} */
  const pieces = await api.get("/api/collection");
  const teams = h("div", { class: "stack" });
  const known = pieces
    .filter((piece) => piece.kind === "bakugan")
    .sort((a, b) => Number(b.owner === owner) - Number(a.owner === owner));
  refreshTeam(seat, known);
  /** @type {Member[]} */
  const offered = [...new Set([...seat.team, ...known])];
  const list = pieceList(offered, (piece) =>
    button(bakuganLabel(piece, piece.owner), () => pick(piece), {
      class: "option",
      "aria-pressed": seat.team.includes(piece),
    }),
  );

  /**
   * A fourth pick pushes the first one out.
   * @param {Member} piece
   */
  function pick(piece) {
    seat.team = seat.team.includes(piece)
      ? seat.team.filter((member) => member !== piece)
      : [...seat.team, piece].slice(-TEAM_SIZE);
    list.draw();
  }

  /** @param {Bakugan} facts */
  async function add(facts) {
    const piece = await api.post("/api/collection", { kind: "bakugan", owner, ...facts });
    const same = offered.find(({ id }) => id === piece.id);
    if (!same) offered.unshift(piece);
    if (!seat.team.includes(same ?? piece)) pick(same ?? piece);
  }

  /** @param {() => void} close */
  async function offerTeams(close) {
    const take = (/** @type {Team} */ { bakugan }) => {
      seat.team = bakugan.map(({ id, ...facts }) => known.find((piece) => piece.id === id) ?? facts);
      close();
    };
    const offer = (/** @type {Team} */ team) => button(teamLabel(team), () => take(team), { class: "option" });
    update(teams, (await fetchDecks()).teams.map(offer));
  }

  /** @param {() => void} close */
  async function save(close) {
    if (!seat.team.length) return toast(t("deck.pick_first"), "warn");
    await saveTeam(seat.team);
    await offerTeams(close);
  }

  await dialog(title, (close) => [
    void offerTeams(close),
    teams,
    h("p", { class: "muted small" }, t("page.start.team_hint")),
    list.element,
    h(
      "div",
      { class: "row spread" },
      button(t("page.collection.add_bakugan"), () => editBakugan({ owner }, add), { icon: "plus" }),
      button(t("deck.save_team"), () => save(close)),
      button(t("page.done"), () => close(), { class: "primary" }),
    ),
  ]);
}
