/** The pictures that the edition on screen carries. A card without its own shows shipped art. */

import { api } from "./api.js";
import { ownPictures } from "./dom.js";

/** @import { TableDoc } from "./types.js" */

/** @param {Record<string, string>} [pictures] Each name with its data URL. */
export function showOwnPictures(pictures = {}) {
  ownPictures.clear();
  for (const [name, url] of Object.entries(pictures)) ownPictures.set(name, url);
}

/**
 * A name for `art`: the card's own picture if it is at hand, and otherwise the shipped one.
 * @param {string} shipped
 * @param {{picture: string | null}} [card]
 */
export function orOwn(shipped, card) {
  return ownPictures.has(card?.picture ?? "") ? `${shipped}#${card?.picture}` : shipped;
}

/**
 * Fetches a table's pictures once in the lobby and once for each deal, never for a move.
 * @param {() => void} arrived
 */
export function tablePictures(arrived) {
  let wanted = "";
  return {
    /** @param {TableDoc} doc */
    async follow({ code, round, status, settings }) {
      const key = settings.edition === null ? `${round} ${status === "waiting"}` : "";
      if (key === wanted) return;
      wanted = key;
      if (!key) return showOwnPictures();
      try {
        const { pictures } = await api(`api/tables/${code}/pictures`);
        if (key !== wanted) return;
        const isNews = ownPictures.size > 0 || Object.keys(pictures).length > 0;
        showOwnPictures(pictures);
        if (isNews) arrived();
      } catch {
        // Shipped art stands in, and the table's next news brings another try.
        if (key === wanted) wanted = "failed";
      }
    },
    stop() {
      wanted = "";
      showOwnPictures();
    },
  };
}
