/** The editions that this device keeps by name, to offer wherever a game is set up. */

import { load, save } from "./storage.js";

/** @import { Params } from "./types.js" */

/** @returns {Params[]} */
function all() {
  return load("editions", /** @type {Params[]} */ ([])).filter((kept) => kept?.game && kept.name);
}

/**
 * Each is a whole edition, as a table takes it. Two of one game differ in `name`.
 * @param {string} game
 */
export function ourEditions(game) {
  const byName = new Map(all().flatMap((kept) => (kept.game === game ? [[kept.name, kept]] : [])));
  return [...byName.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** @param {Params} edition It replaces one of the same game and name. */
export function keepEdition(edition) {
  save("editions", [...others(edition), edition]);
}

/** @param {Params} edition */
export function dropEdition(edition) {
  save("editions", others(edition));
}

/** @param {Params} edition */
function others({ game, name }) {
  return all().filter((kept) => kept.game !== game || kept.name !== name);
}
