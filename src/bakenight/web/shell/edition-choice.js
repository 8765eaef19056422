/** Choosing among the shipped editions and those that this device keeps. */

import { segments, select, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { has, t } from "../lib/i18n.js";
import { ourEditions } from "../lib/our-editions.js";

/** @import { GameInfo, Params } from "../lib/types.js" */

const MOST_SEGMENTS = 4;
const byId = new Intl.Collator("en", { numeric: true }).compare;

/**
 * @param {GameInfo} game
 * @param {object} chosen
 * @param {string | Params | null} chosen.edition A shipped one's name, or a whole one. A table gives
 *   null for a whole one.
 * @param {string} [chosen.edition_name] What the table calls it.
 * @param {(edition: any) => unknown} onchange It is given what a table takes as its `edition`.
 */
export function editionChoice(game, { edition, edition_name }, onchange) {
  const shipped = [...game.editions].sort(
    (a, b) => Number(b.id === "standard") - Number(a.id === "standard") || byId(a.id, b.id),
  );
  const ours = new Map(ourEditions(game.id).map((kept) => [`ours:${kept.name}`, kept]));
  const ownName = typeof edition === "string" ? "" : (edition?.name ?? edition_name);
  const value = typeof edition === "string" ? edition : `ours:${ownName}`;
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const { id, name } of shipped)
    names.set(id, has(`page.edition.${id}`) ? t(`page.edition.${id}`) : name);
  for (const [id, { name }] of ours) names.set(id, name);
  if (ownName) names.set(value, ownName);
  const help = `page.edition.${game.id}.${value}`;
  const control = names.size > Math.min(shipped.length, MOST_SEGMENTS) ? select : segments;
  return control(t("page.edition"), {
    name: "edition",
    value,
    options: [...names],
    help: has(help) && t(help),
    onchange: (id) => onchange(ours.get(id) ?? id),
  });
}

/**
 * A switch from the standard cards to those that suit this table. It stays in sight while it is on.
 * @param {GameInfo} game
 * @param {unknown} chosen The edition.
 * @param {number} players
 * @param {(edition: string) => unknown} onchange
 */
export function editionSuggestion(game, chosen, players, onchange) {
  const edition = game.suggested.find((it) =>
    chosen === "standard" ? it.players.includes(players) : chosen === it.edition,
  )?.edition;
  if (!edition) return null;
  return h(
    "div",
    { class: "notice", "data-key": "suggestion" },
    toggle(t("page.edition.try", { name: t(`page.edition.${edition}`) }), {
      name: "suggested",
      value: chosen === edition,
      help: t(`page.edition.${game.id}.${edition}`),
      onchange: (on) => onchange(on ? edition : "standard"),
    }),
  );
}

/**
 * An edition chosen earlier, as it is now; undefined if it is no longer to be had.
 * @param {GameInfo} game
 * @param {string | Params} edition
 */
export function stillOffered(game, edition) {
  return typeof edition === "string"
    ? game.editions.find(({ id }) => id === edition)?.id
    : ourEditions(game.id).find(({ name }) => name === edition?.name);
}
