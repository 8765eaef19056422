/** The frame around a game: one slim bar, the board, and on a shared device the cover. */

import { announce, hush, setOverheard } from "../lib/announce.js";
import { keepAwake } from "../lib/awake.js";
import { button } from "../lib/controls.js";
import { h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { avatar, namesNow, readerOf } from "../lib/players.js";
import { onSettings } from "../lib/settings.js";
import { wayBack } from "./coming-and-going.js";
import { endActions } from "./end-actions.js";
import { createPlayBar } from "./play-bar.js";
import { Stage } from "./stage.js";

/** @import { TableDoc } from "../lib/types.js" */
/** @import { Table } from "./table.js" */

/** One tap too many on a card must not land on the button that shows the next player's hand. */
const STRAY_TAP_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {() => void} takeSeat
 */
export function createPlay(root, table, takeSeat) {
  const ending = make(h("div", { class: "end-actions" }));
  const stage = new Stage(table, ending);
  const bar = createPlayBar(table, stage, takeSeat);
  const stopFollowingSettings = onSettings(() => {
    draw();
    stage.draw(true);
  });
  // Nobody touches a television.
  const letScreenSleep = table.doc.you ? null : keepAwake();
  /** @type {number | null} */
  let covered = null;
  /** @type {TableDoc | null} */
  let drawn = null;
  let armed = false;
  let arming = 0;

  /** @param {boolean} [again] Draw the board even if its document is the same. */
  function draw(again) {
    const { doc, passingTo } = table;
    const coverChanged = passingTo !== covered;
    covered = passingTo;
    if (coverChanged && passingTo !== null) {
      hush();
      document.getElementById("table-in-words")?.closest("dialog")?.close();
      armed = false;
      clearTimeout(arming);
      arming = setTimeout(() => {
        armed = true;
        draw();
      }, STRAY_TAP_MS);
    }
    render(ending, doc.status === "over" && endActions(table));
    const passing = passingTo !== null && cover(table, passingTo, armed);
    stage.element.classList.toggle("covered", table.isCovered);
    setOverheard(doc.status === "playing" && Boolean(table.overheard));
    render(root, h(".table", null, bar.draw(), stage.element, wayBack(table), passing));
    stage.draw(again);
    if (doc !== drawn && doc.reaction) react(doc, doc.reaction);
    drawn = doc;
    if (!coverChanged) return;
    const reveal = root.querySelector(".cover button");
    if (reveal instanceof HTMLElement) reveal.focus();
    else stage.focus();
  }

  /**
   * @param {TableDoc} doc
   * @param {{seat: number, reaction: string}} sent
   */
  function react(doc, { seat, reaction }) {
    stage.board?.react(seat, reaction);
    announce(t("page.news.reaction", { seat, reaction }, { ...readerOf(doc), ...namesNow(doc) }));
  }

  function destroy() {
    clearTimeout(arming);
    stopFollowingSettings();
    letScreenSleep?.();
    stage.destroy();
    setOverheard(false);
  }

  return { draw, destroy };
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {boolean} armed
 */
function cover(table, seat, armed) {
  const { players, view, to_move } = table.doc;
  const reader = { names: readerOf(table.doc).names };
  const asked = to_move === seat && view.turn_seat !== seat;
  const why = asked ? "page.cover.asked" : "page.cover.no_peeking";
  return h(
    "section",
    { class: "cover", "aria-labelledby": "cover-title", "data-key": `cover-${seat}` },
    avatar(players[seat]),
    h(
      "div",
      null,
      h("h2", { id: "cover-title" }, t("page.cover.title", { seat }, reader)),
      h("p", { class: "muted" }, t(why, { seat: view.turn_seat }, reader)),
    ),
    button(t("page.cover.show", { seat }, reader), {
      kind: "primary",
      icon: "eye",
      "aria-disabled": !armed,
      onclick: () => armed && table.pickUp(),
    }),
  );
}
