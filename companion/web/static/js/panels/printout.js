import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, word } from "../lib/words.js";

const BOARDS = ["cross40", "ring40", "star48"];
const PAPERS = ["A4", "Letter"];

/** @type {import("../router.js").Screen} */
export default function printout(root) {
  root.append(h("h2", {}, icon("print"), t("page.print")), ...sheets());
}

export function sheets() {
  const sheet = (/** @type {string} */ board, /** @type {string} */ paper) =>
    link(paper, `/api/print/${board}.pdf?paper=${paper.toLowerCase()}`, {
      download: `${board}-${paper}.pdf`,
      "aria-label": `${word("board", board)}, ${paper}`,
    });
  const row = (/** @type {string} */ board) =>
    h(
      "li",
      {},
      h("span", { class: "grow" }, word("board", board)),
      PAPERS.map((paper) => sheet(board, paper)),
    );
  return [h("p", { class: "muted" }, t("page.print.hint")), h("ul", { class: "list" }, BOARDS.map(row))];
}
