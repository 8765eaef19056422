/** Tells a guest who has wandered off between games that their table has dealt again. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { playSound } from "../lib/sound.js";
import { awaitingDeal, isGone, stopAwaiting } from "./my-tables.js";

/** @import { TableDoc } from "../lib/types.js" */

const EVERY_MS = 3000;
const MOST_TABLES = 2;

const listeners = /** @type {Set<(doc: TableDoc) => void>} */ (new Set());

/**
 * @param {(doc: TableDoc) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onNextDeal(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export async function watchForDeals() {
  for (const { code, after } of document.hidden ? [] : awaitingDeal().slice(0, MOST_TABLES)) {
    if (isShowing(code)) continue;
    try {
      // With no token, for a host who has wandered off must count as away.
      const doc = await api(`api/tables/${code}`);
      if (doc.status !== "playing" || doc.round === after) continue;
      stopAwaiting(code);
      if (!isShowing(code)) call(doc);
    } catch (error) {
      if (isGone(error)) stopAwaiting(code);
    }
  }
  setTimeout(watchForDeals, EVERY_MS);
}

/** @param {string} code */
function isShowing(code) {
  return [`#/T/${code}`, `#/TV/${code}`].includes(location.hash.toUpperCase());
}

/** @param {TableDoc} doc */
function call(doc) {
  const news = t("page.next_deal", { game: doc.game });
  const note = make(
    h(
      "aside.next-deal",
      { "aria-label": news },
      h("p", { role: "alert" }, news),
      button(t("page.next_deal.go"), { kind: "primary", href: `#/t/${doc.code}` }),
      iconButton("close", t("page.close"), { onclick: () => close() }),
    ),
  );
  const closeOnArrival = () => isShowing(doc.code) && close();
  const close = () => {
    note.remove();
    removeEventListener("hashchange", closeOnArrival);
  };
  addEventListener("hashchange", closeOnArrival);
  document.querySelector(".next-deal")?.remove();
  document.body.append(note);
  playSound("turn", 0.4);
  for (const listener of listeners) listener(doc);
}
