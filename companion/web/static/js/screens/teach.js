// Teaching a board: a few marks on a photo. The companion works out the cells, and they are drawn as they come.

import { FEWEST_SEATS, noMarks, stepsFor, withMark } from "../camera/lesson.js";
import { saveBoard } from "../camera/shelf.js";
import { fetchFrame, showable } from "../camera/sight.js";
import { viewfinder } from "../camera/viewfinder.js";
import { Problem, api } from "../lib/api.js";
import { button, card, fileButton, notice } from "../lib/controls.js";
import { toast } from "../lib/dialogs.js";
import { h, update } from "../lib/dom.js";
import { when } from "../lib/live.js";
import { t } from "../lib/words.js";

/** @import { Marks } from "../camera/lesson.js" */
/** @import { Point } from "../lib/types.js" */

/** @typedef {{file: Blob, src: string, size: Point}} Photo */

/** @typedef {{photo: Photo, marks: Marks, step: number}} Lesson */

/** It outlasts the screen until the board is saved, so that Back loses no mark. @type {Lesson | undefined} */
let unfinished;

/** Tell the seats apart before their real colours are known. */
const SEAT_COLOURS = ["pink", "teal", "orange", "purple", "brown", "silver"];

/** @type {import("../router.js").Screen} */
export default async function teach(root) {
  const { host, links } = await when(() => true);
  const stage = h("div", {}, notice("plain", t("camera.host_only")));
  root.classList.add("wide");
  root.append(h("h1", {}, t("camera.teach")), stage);
  if (!host) return;

  /** @param {Blob | null} file */
  async function begin(file) {
    if (!file) return toast(t("camera.no_picture"), "bad");
    const image = h("img", { src: URL.createObjectURL(file) });
    await image.decode().then(
      () =>
        resume({
          photo: { file, src: image.src, size: [image.naturalWidth, image.naturalHeight] },
          marks: noMarks(),
          step: 0,
        }),
      () => toast(t("camera.teach.photo.unreadable"), "bad"),
    );
  }

  /** @param {Lesson} lesson */
  function resume(lesson) {
    unfinished = lesson;
    mark(stage, lesson, choosePhoto);
  }

  function choosePhoto() {
    const lesson = unfinished;
    const fromCamera = () => fetchFrame().then(begin);
    stage.replaceChildren(
      card(
        t("camera.teach.photo"),
        h("p", { class: "muted" }, t("camera.teach.photo.about")),
        h(
          "div",
          { class: "row" },
          links.camera && button(t("camera.teach.photo.camera"), fromCamera, { icon: "camera", class: "primary" }),
          fileButton(t("camera.teach.photo.file"), "image/*,.heic,.heif", (file) => showable(file).then(begin)),
          lesson && button(t("camera.teach.photo.keep"), () => resume(lesson), { icon: "forward" }),
        ),
      ),
    );
  }

  if (unfinished) resume(unfinished);
  else choosePhoto();
}

/** @param {HTMLElement} stage @param {Lesson} lesson @param {() => void} onleave */
function mark(stage, lesson, onleave) {
  const { marks } = lesson;
  const { file, src, size } = lesson.photo;
  let sketch = { cells: [], lane_cells: 0, fault: "" };
  let asked = 0;

  /** @param {Partial<Marks>} changes */
  function set(changes) {
    Object.assign(marks, changes);
    if (changes.starts) {
      marks.yards = marks.yards.slice(0, marks.starts.length);
      if (marks.colours?.length !== marks.starts.length) marks.colours = undefined;
    }
    marks.quarter = Math.max(marks.quarter, marks.bends.length + 1);
    draw();
    sketchCells();
  }

  async function sketchCells() {
    const request = ++asked;
    const blank = { cells: [], lane_cells: 0, fault: "" };
    const answer =
      (marks.starts.length > FEWEST_SEATS || (lesson.step > 0 && marks.middle)) &&
      (await api.post("/api/boards/sketch", { ...marks, name: null }).catch((error) => {
        if (!(error instanceof Problem)) throw error;
        return { fault: error.message };
      }));
    if (request !== asked) return;
    sketch = { ...blank, ...answer };
    draw();
  }

  /** @param {Point} point @returns {Point} */
  function inside(point) {
    const [x, y] = point.map((along, axis) => Math.round(10 * Math.max(0, Math.min(along, size[axis] - 1))) / 10);
    return [x, y];
  }

  /** @param {number} step */
  function go(step) {
    if (step < 0) {
      asked++; // a sketch that is still on its way must not bring the marks back
      return onleave();
    }
    lesson.step = step;
    draw();
  }

  async function save() {
    if (!(await saveBoard("/api/boards/teach", file, { marks: JSON.stringify(marks) }))) return;
    unfinished = undefined;
    location.hash = "#/camera";
  }

  function draw() {
    const index = lesson.step;
    const steps = stepsFor(marks);
    const { name, least, most, controls } = steps[index];
    const own = name === "name" ? [] : name === "middle" ? (marks.middle ? [marks.middle] : []) : marks[name];
    const keep = (/** @type {Point[]} */ points) => set({ [name]: name === "middle" ? points[0] : points });
    const isWay = name === "bends" || name === "lane";
    const from = name === "bends" ? marks.starts[0] : undefined;
    const add = (/** @type {Point} */ at) =>
      own.length < most && keep(isWay ? withMark(own, inside(at), from) : [...own, inside(at)]);
    const isDone = own.length >= least && !sketch.fault;
    const picture = viewfinder({
      src,
      size,
      label: t("camera.teach.photo"),
      cells: name === "starts" || name === "middle" ? [] : sketch.cells,
      colours: marks.colours ?? SEAT_COLOURS,
      numbered: name === "starts" ? [] : marks.starts,
      handles: own,
      handleLabel: (number) => t("camera.teach.mark", { number }),
      ontap: add,
      onmove(moved, to) {
        if (name === "middle") marks.middle = inside(to);
        else own[moved] = inside(to);
        draw();
      },
      ondrop: () => set({}),
    });
    const panel = card(
      t(`camera.teach.${name}`),
      h("span", { class: "muted small" }, t("camera.teach.step", { number: index + 1, total: steps.length })),
      h("p", { role: "status" }, t(`camera.teach.${name}.about`)),
      h("div", { class: "stack", "data-key": name }, controls?.(marks, set, sketch.lane_cells)),
      h(
        "div",
        { class: "row", hidden: !most },
        button(t("page.undo"), () => keep(own.slice(0, -1)), { icon: "undo", disabled: !own.length }),
        button(t("camera.teach.add_mark"), () => add([size[0] / 2, size[1] / 2]), {
          icon: "plus",
          class: "quiet",
          disabled: own.length >= most,
        }),
      ),
      h(
        "div",
        { class: "row spread" },
        button(t("camera.teach.previous"), () => go(index - 1), { icon: "back" }),
        name === "name"
          ? button(t("page.save"), save, { icon: "check", class: "primary", disabled: !marks.name?.trim() })
          : button(t("camera.teach.next"), () => go(index + 1), { class: "primary", disabled: !isDone }),
      ),
      sketch.fault && notice("warn", sketch.fault),
    );
    update(stage, h("div", { class: "camera" }, picture, panel));
  }

  set({});
}
