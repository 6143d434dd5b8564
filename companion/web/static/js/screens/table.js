// The table: the match on show, or a welcome when there is none.

import { BAKUGAN } from "../bakugan/game.js";
import { Problem } from "../lib/api.js";
import { update } from "../lib/dom.js";
import { table, watch } from "../lib/live.js";
import { announce } from "../lib/sound.js";
import { say } from "../lib/words.js";
import { LUDO } from "../ludo/game.js";
import { isStale, send } from "../play/acting.js";
import { stayAwake } from "../play/awake.js";
import { projectFilm } from "../play/film.js";
import { fitHeadline } from "../play/headline.js";
import { listenForKeys } from "../play/keys.js";
import { isLearning } from "../play/learning.js";
import { drawScene } from "../play/scene.js";
import { guardTaps } from "../play/settling.js";
import { speakNews } from "../play/telling.js";
import { welcome } from "../play/welcome.js";

/** @import { Line, Match, Table } from "../lib/types.js" */

/** @type {Record<string, import("../play/scene.js").Game<any>>} */
const GAMES = { ludo: LUDO, bakugan: BAKUGAN };

/** @type {import("../router.js").Screen} */
export default function tableScreen(root, { signal }) {
  /** @type {Table | undefined} */
  let before;
  /** @type {Record<string, any>} */
  let draft = {};
  const changed = guardTaps(root);

  function draw() {
    if (!table || signal.aborted) return;
    const { match } = table;
    root.className = match ? `play ${match.view.game}` : "page welcome";
    if (!match) return update(root, welcome(table));
    const scene = {
      table,
      match,
      view: match.view,
      draft,
      choose,
      refuse,
      // A button must not wait for the answer: by then it may stand for the next tap.
      act: (/** @type {Line} */ line) => void act(match, line),
    };
    update(root, drawScene(scene, GAMES[match.view.game]));
    fitHeadline(root);
    root.dataset.shown = `${match.id} ${match.after}`;
  }

  /** @param {Record<string, any>} choices */
  function choose(choices) {
    draft = { ...draft, refusal: null, ...choices };
    draw();
  }

  /** @param {import("../lib/words.js").Saying} refusal */
  function refuse(refusal) {
    choose({ refusal });
    announce(say(refusal), table?.match && isLearning(table.match.view) ? undefined : "foul");
  }

  /** @param {Match} match @param {Line} line */
  async function act(match, line) {
    try {
      await send(match, line);
    } catch (error) {
      if (error instanceof Problem && error.body.rule && !isStale(error)) return refuse(error.body);
      draw(); // a switch springs back
      throw error;
    }
  }

  /** @param {Table} now */
  function follow(now) {
    const { match, call } = now;
    const played = match?.id !== before?.match?.id || match?.after !== before?.match?.after;
    if (played) draft = {};
    if (before && (played || call?.id !== before.call?.id)) changed();
    draw();
    if (before) tell(before, now, played);
    stayAwake(match?.view.status === "playing");
    before = now;
  }

  /** @param {Table} earlier @param {Table} now @param {boolean} played */
  function tell(earlier, now, played) {
    const { match } = now;
    const news = (/** @type {string | undefined} */ opening) => speakNews(earlier, now, opening);
    if (!played || !match) return news(undefined);
    const isNewest = () => !signal.aborted && table?.match?.id === match.id && table.match.after === match.after;
    const { narrate, animate } = GAMES[match.view.game];
    if (narrate?.(match.view, { news, choose, draft: () => (isNewest() ? draft : undefined) })) return;
    animate?.(root, match.view);
    news(undefined);
  }

  listenForKeys(root, signal);
  projectFilm(root, signal);
  // The first click or key lets the browser make sound, which the sound button must show.
  for (const event of ["click", "keyup"]) addEventListener(event, draw, { signal, once: true });
  for (const event of ["preference:sound", "resize"]) addEventListener(event, draw, { signal });
  signal.addEventListener("abort", () => stayAwake(false));
  watch(follow, signal);
}
