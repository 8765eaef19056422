/** Keeps a game's board in step with the table. */

import { folderOf, h, make, render } from "../lib/dom.js";
import { readerOf } from "../lib/players.js";
import { loadModule } from "../lib/preload.js";
import { unreachable } from "./bar.js";
import { EventCursor } from "./event-cursor.js";

/** @import { Board, BoardContext, CreateBoard, TableDoc } from "../lib/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {string} game
 * @returns {Promise<CreateBoard>}
 */
export async function loadBoard(game) {
  return (await loadModule(`${folderOf(game)}/board.js`)).createBoard;
}

export class Stage {
  element = make(h("div", { class: "stage", tabindex: -1 }));
  /** @type {Board | null} */
  board = null;

  /** @type {CreateBoard | null} */
  #createBoard = null;
  /** @type {TableDoc | null} */
  #drawn = null;
  #cursor = new EventCursor();
  #restores = 0;
  #destroyed = false;
  #table;
  /** @type {BoardContext} */
  #context;

  /**
   * @param {Table} table
   * @param {HTMLElement} endActions
   */
  constructor(table, endActions) {
    this.#table = table;
    this.#context = {
      play: (move, extra) => table.play(move, extra),
      request: (path, body) => table.post(path, { seat: table.doc.seat, ...body }),
      names: () => readerOf(table.doc).names,
      endActions,
    };
    addEventListener("keydown", this.#forwardArrows);
    this.element.addEventListener("click", ({ target }) => {
      // A tap on a card is to read it, which takes time.
      if (!(target instanceof Element && target.closest("button, a, input"))) table.hurry();
    });
    /** Settles once there is a board, or cannot be. */
    this.ready = loadBoard(table.doc.game).then(
      (createBoard) => {
        this.#createBoard = createBoard;
        this.draw();
      },
      () => render(this.element, unreachable()),
    );
  }

  /** @param {boolean} [again] Draw even if the document is the one already drawn. */
  draw(again = false) {
    const { doc, restores } = this.#table;
    const before = this.#drawn;
    if (!this.#createBoard || this.#destroyed || (doc === before && !again)) return;
    this.#drawn = doc;
    const restored = this.#restores !== restores;
    this.#restores = restores;
    if (restored) this.#cursor = new EventCursor();
    if (!this.board || restored || doc.seat !== before?.seat || doc.timeline !== before.timeline) {
      const hadFocus = this.element.contains(document.activeElement);
      this.board?.destroy();
      const root = make(h("div", { class: "stage-root" }));
      this.element.replaceChildren(root);
      this.board = this.#createBoard(root, this.#context);
      if (hadFocus) this.focus();
    }
    this.board.update(doc, this.#cursor.advance(doc));
  }

  focus() {
    const first = this.element.querySelector("[data-focus]");
    (first instanceof HTMLElement ? first : this.element).focus({ preventScroll: true });
  }

  /** The arrow keys lead back to the cards from the bar, or from nowhere. */
  #forwardArrows = (/** @type {KeyboardEvent} */ event) => {
    const { target, key } = event;
    const outside =
      target === document.body || (target instanceof Element && target.closest(".bar"));
    if (!outside || !key?.startsWith("Arrow")) return;
    const ignored = this.element
      .querySelector("[data-focus]")
      ?.dispatchEvent(new KeyboardEvent("keydown", event));
    if (ignored === false) event.preventDefault();
  };

  destroy() {
    removeEventListener("keydown", this.#forwardArrows);
    this.#destroyed = true;
    this.board?.destroy();
  }
}
