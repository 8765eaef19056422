/** The hint button. Its reason stays up until the move is made, however slowly a child reads. */

import { announce, toast } from "../lib/announce.js";
import { message, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { readerOf } from "../lib/players.js";

/**
 * @param {import("./table.js").Table} table
 * @param {import("./stage.js").Stage} stage
 */
export function createHint(table, stage) {
  let suggested = "";
  let thinking = false;

  function position() {
    const { timeline, status, seat, view } = table.doc;
    return `${timeline} ${status} ${seat} ${view?.move_count}`;
  }

  /** @param {{currentTarget: HTMLElement}} event */
  async function ask({ currentTarget: bulb }) {
    if (thinking) return;
    if (table.doc.seat !== table.doc.to_move) return toast(t("page.hint.wait"));
    if (stage.element.querySelector(".hint")) return stage.board?.suggest(suggested);
    const askedAt = position();
    thinking = true;
    bulb.setAttribute("aria-busy", "true");
    const answer = await table.act("hint", { seat: table.doc.seat });
    await stage.ready;
    thinking = false;
    bulb.removeAttribute("aria-busy");
    if (!answer || askedAt !== position()) return;
    const [move, reason] = [answer.text, answer.reason].map((sent) =>
      message(sent, readerOf(table.doc)),
    );
    const advice = t("page.hint.said", { move, reason });
    suggested = answer.move;
    stage.board?.suggest(suggested, advice);
    announce(advice);
  }

  function draw() {
    const { status, seat, settings, to_move } = table.doc;
    const offered = status === "playing" && seat !== null && settings.hints;
    const props = { "aria-disabled": seat !== to_move, onclick: ask };
    return offered && iconButton("hint", t("page.hint"), props);
  }

  return { draw };
}
