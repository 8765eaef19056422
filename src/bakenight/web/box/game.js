/** One game with the real cards, from the names to the ceremony. All of it is kept as it goes. */

import { boardContext, tableDoc } from "../learning/frames.js";
import { announce, hush } from "../lib/announce.js";
import { ApiError, api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { load, onSavedElsewhere, save } from "../lib/storage.js";
import { pageBar, setTitle } from "../shell/bar.js";
import { playersForm } from "./players.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Board, CreateBoard, GameInfo } from "../lib/types.js"
 * @import { Frame } from "../learning/frames.js"
 */

/**
 * What a game's `box.js` makes with `createHelper(boxGame, kit)`.
 * @typedef {object} Helper
 * @property {() => any} blank The notes of a game that has just begun.
 * @property {() => void} resume The notes are new to it: begun, loaded or changed in another tab.
 * @property {() => Child} draw
 * @property {() => void} reopen Back from the ceremony, to mend a slip.
 */

export class BoxGame {
  /** @type {{names: string[], notes: any}} There are no notes until the names are settled. */
  #kept = { names: [], notes: null };
  /** @type {Board | null} */
  #board = null;
  #stage = make(h(".stage.box-ending"));
  #closed = false;

  /**
   * @param {HTMLElement} root
   * @param {GameInfo} game
   * @param {CreateBoard} createBoard
   * @param {(boxGame: BoxGame) => Helper} createHelper
   */
  constructor(root, game, createBoard, createHelper) {
    this.root = root;
    this.game = game;
    this.createBoard = createBoard;
    this.helper = createHelper(this);
    this.stopListening = onSavedElsewhere(this.#shelf, () => this.#load());
    setTitle(t(`box.title.${game.id}`));
    this.#load();
  }

  destroy() {
    this.#closed = true;
    this.stopListening();
    this.#board?.destroy();
    hush();
  }

  get names() {
    return this.#kept.names.map(
      (name, seat) => name.trim() || t("page.player", { number: seat + 1 }),
    );
  }

  get notes() {
    return this.#kept.notes;
  }

  /** @param {unknown} notes */
  keep(notes) {
    this.#save({ notes });
  }

  /** What the rules make of some notes. A refusal names the players. @param {unknown} body */
  async ask(body) {
    try {
      return await api(`api/box/${this.game.id}`, { body });
    } catch (error) {
      if (error instanceof ApiError && error.code === "illegal_move") {
        error.message = t(error.body.key, error.body.params, { names: this.names });
      }
      throw error;
    }
  }

  /** @param {Frame | null} frame Null for no ceremony. @param {boolean} [live] With suspense. */
  celebrate(frame, live = false) {
    this.#board?.destroy();
    this.#board = null;
    if (!frame || this.#closed) return this.draw();
    const boardRoot = make(h(".stage-root"));
    this.#stage.replaceChildren(boardRoot);
    const context = boardContext(this.names, { endActions: this.#endActions() });
    this.#board = this.createBoard(boardRoot, context);
    this.draw();
    // A board makes a ceremony only of an ending that it has seen arrive.
    if (live) this.#board.update(tableDoc({ ...frame, status: "playing" }, this.names), []);
    this.#board.update(tableDoc(frame, this.names), []);
  }

  draw() {
    if (this.#closed) return;
    const anew = iconButton("again", t("box.new"), { onclick: () => this.#askToBeginAgain() });
    const bar = pageBar(t(`box.title.${this.game.id}`), this.notes && !this.#board && anew);
    const form = () =>
      playersForm(this.game, this.#kept.names, {
        change: (names) => this.#save({ names }, true),
        start: () => this.#start(),
      });
    const body = this.#board ? this.#stage : this.notes ? this.helper.draw() : form();
    render(this.root, h(".table.box", null, bar, body));
  }

  get #shelf() {
    return `box.${this.game.id}`;
  }

  #load() {
    const names = Array(this.game.min_players).fill("");
    this.#kept = { names, notes: null, ...load(this.#shelf, {}) };
    if (this.notes) this.helper.resume();
    this.celebrate(null);
  }

  /** @param {{names?: string[], notes?: unknown}} change */
  #save(change, redraw = false) {
    this.#kept = { ...this.#kept, ...change };
    save(this.#shelf, this.#kept);
    if (redraw) this.draw();
  }

  #start() {
    this.keep(this.helper.blank());
    this.helper.resume();
    this.draw();
  }

  async #askToBeginAgain() {
    const words = { title: t("box.new"), text: t("box.new.sure"), yes: t("box.new") };
    if (await confirmDialog(words)) this.#beginAgain();
  }

  #beginAgain() {
    this.keep(null);
    this.celebrate(null);
    announce(t("box.how_many"));
  }

  #endActions() {
    const again = { kind: "primary big", onclick: () => this.#askToBeginAgain() };
    return h(
      ".end-actions",
      null,
      button(t("box.new"), { ...again, icon: "again" }),
      h(
        ".end-more",
        null,
        button(t("box.mend"), { icon: "undo", onclick: () => this.helper.reopen() }),
        button(t("page.home"), { icon: "home", href: "#/" }),
      ),
    );
  }
}
