/** How the people at a table are named and pictured. */

import { art, h } from "./dom.js";
import { t } from "./i18n.js";

/** @import { Player, Reader, TableDoc } from "./types.js" */

/** @param {Pick<Player, "seat" | "name">} player */
export function playerName(player) {
  return player.name || t("page.player", { number: player.seat + 1 });
}

/**
 * What `t`, `message` and `eventText` need in order to speak to this document's reader. Once
 * a game is over its names stay, whoever sits down next.
 * @param {TableDoc} doc
 * @returns {Required<Reader>}
 */
export function readerOf(doc) {
  return { names: (doc.lineup ?? doc.players).map(playerName), seat: doc.seat, says: doc.says };
}

/**
 * The same for what is said of the seats as they are now, to anyone.
 * @param {TableDoc} doc
 */
export function namesNow(doc) {
  return { names: doc.players.map(playerName) };
}

/**
 * Why a seat will not move, if it will not.
 * @param {Player | undefined} player
 */
export function absence(player) {
  if (player?.kind === "open") return player.left ? "left" : "free";
  return player?.away ? "away" : null;
}

/**
 * A round portrait in the seat's colour; set its size with `--avatar`.
 * @param {Pick<Player, "seat" | "kind">} player
 */
export function avatar({ seat, kind }) {
  return h(
    "span",
    { class: ["avatar", kind], style: { "--seat": `var(--seat-${seat % 6})` } },
    art(kind === "bot" ? "common/bot" : `common/chef-${seat % 6}`),
  );
}
