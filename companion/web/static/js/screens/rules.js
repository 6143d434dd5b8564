import { api } from "../lib/api.js";
import { card, notice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { when } from "../lib/live.js";
import { t } from "../lib/words.js";
import { inForce, ruleTexts } from "../play/rulebook.js";

/** As in the match on show, or else by the game's first preset. @type {import("../router.js").Screen} */
export default async function rules(root, { args: [game] }) {
  /** @type {[Record<string, import("../start/plan.js").Offer>, import("../lib/types.js").Table]} */
  const [games, { match }] = await Promise.all([api.get("/api/games"), when(() => true)]);

  /** @param {string} name */
  function sheet(name) {
    const [[preset, usual]] = Object.entries(games[name].presets);
    const header = match?.header.game === name ? match.header : { rules: preset, switches: usual };
    return card(
      t(`game.${name}`),
      notice("plain", t("page.rules.in_force", { rules: inForce(header) })),
      ruleTexts(games[name].rules, header.switches),
    );
  }

  root.append(h("h1", {}, t("page.rules")), ...(game in games ? [game] : Object.keys(games)).map(sheet));
}
