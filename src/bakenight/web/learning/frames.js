/** Showing a board that belongs to no table. */

import { speak } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { eventText, t } from "../lib/i18n.js";
import { readerOf } from "../lib/players.js";
import { settings } from "../lib/settings.js";

/** @import { Board, BoardContext, Says, TableDoc, TableEvent } from "../lib/types.js" */

/** @typedef {import("../lib/wire.js").Frame} Frame */

/**
 * @param {Partial<Frame>} frame
 * @param {string[]} names
 * @param {Says} [says]
 * @returns {TableDoc}
 */
export function tableDoc(frame, names, says = {}) {
  const table = {
    players: names.map((name, seat) => ({ seat, name, kind: "person", away: false })),
    you: frame.seat === null ? null : { seats: [frame.seat] },
    settings: { suggested_words_only: false },
    maths: "show",
    words: 0,
    says,
  };
  return /** @type {any} */ ({ ...table, ...frame });
}

/**
 * @param {string[]} names
 * @param {Partial<BoardContext>} [own]
 * @returns {BoardContext}
 */
export function boardContext(names, own) {
  const refuse = () => Promise.reject(new Error(t("board.not_now")));
  return { names: () => names, play: refuse, request: refuse, ...own };
}

/**
 * What the latest move caused.
 * @param {Pick<Frame, "view">} frame
 * @returns {TableEvent[]}
 */
export function latestEvents({ view }) {
  return view.events.filter((/** @type {TableEvent} */ event) => event.move === view.move_count);
}

/** The latest move in words. @param {TableDoc} doc */
export function latestNews(doc) {
  const sentences = latestEvents(doc).map((event) => eventText(event, readerOf(doc)));
  return sentences.filter(Boolean).join(" ");
}

/** For the bar, in sight only while it has the keyboard's focus. @param {() => Board} board */
export function readTableButton(board) {
  const onclick = () => {
    const text = board().describe();
    openDialog({
      title: t("page.read_table"),
      body: h("p", { class: "prose" }, text),
      actions: button(t("page.say_aloud"), { icon: "speak", onclick: () => speak(text) }),
    });
    if (settings.readAloud) speak(text);
  };
  return h("button", { class: "btn skip", onclick }, t("page.read_table"));
}

/** @param {Element} root @param {string} selector */
export function focusOn(root, selector) {
  const control = root.querySelector(selector);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/** Changes the address without showing its screen again. @param {...(string | number)} path */
export function rememberPlace(...path) {
  history.replaceState(history.state, "", `${location.pathname}#/${path.join("/")}`);
}
