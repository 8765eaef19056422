/** The hint button. Its reason stays up until the move is made, however slowly a child reads. */

import { toast } from "../lib/announce.js";
import { message, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { readerOf } from "../lib/players.js";

/**
 * @param {import("./table.js").Table} table
 * @param {import("./stage.js").Stage} stage
 */
export function createHint(table, stage) {
  /** @type {HTMLElement | null} */
  let note = null;
  /** The position that a hint was last asked for. */
  let askedAt = "";
  let thinking = false;

  function position() {
    const { timeline, status, seat, view } = table.doc;
    return `${timeline} ${status} ${seat} ${view?.move_count}`;
  }

  function putAway() {
    note?.remove();
    askedAt = "";
  }

  /** @param {{currentTarget: HTMLElement}} event */
  async function ask({ currentTarget: bulb }) {
    if (thinking) return;
    if (table.doc.seat !== table.doc.to_move) return toast(t("page.hint.wait"));
    if (note?.isConnected) return putAway();
    askedAt = position();
    thinking = true;
    bulb.setAttribute("aria-busy", "true");
    const answer = await table.act("hint", { seat: table.doc.seat });
    thinking = false;
    bulb.removeAttribute("aria-busy");
    if (!answer || askedAt !== position()) return;
    stage.board?.suggest(answer.move);
    const [move, reason] = [answer.text, answer.reason].map((sent) =>
      message(sent, readerOf(table.doc)),
    );
    note = toast(t("page.hint.said", { move, reason }), { stay: true });
    note.classList.add("hint");
  }

  function draw() {
    const { status, seat, settings, to_move } = table.doc;
    if (askedAt !== position()) putAway();
    const offered = status === "playing" && seat !== null && settings.hints;
    const props = { "aria-disabled": seat !== to_move, onclick: ask };
    return offered && iconButton("hint", t("page.hint"), props);
  }

  return { draw, destroy: putAway };
}
