/** How the people at a table are named and pictured. */

import { art, h } from "./dom.js";
import { t } from "./i18n.js";

/** @import { Player, Reader, TableDoc } from "./types.js" */

/** @param {Player} player */
export function playerName(player) {
  return player.name || t("page.player", { number: player.seat + 1 });
}

/**
 * What `t`, `message` and `eventText` need in order to speak to this document's reader.
 * @param {TableDoc} doc
 * @returns {Required<Reader>}
 */
export function readerOf(doc) {
  return { names: doc.players.map(playerName), seat: doc.seat, says: doc.says };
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
