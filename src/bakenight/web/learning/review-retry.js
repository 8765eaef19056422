/** At a tip: the player's own view of the table, in which to find the better move. */

import { announce, hush, toast } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { art, h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { playSound } from "../lib/sound.js";
import { pageBar } from "../shell/bar.js";
import { boardContext, focusOn, latestEvents, readTableButton, tableDoc } from "./frames.js";
import { advice } from "./review-coach.js";

/**
 * @import { CreateBoard } from "../lib/types.js"
 * @import { Retry, Tip } from "../lib/wire.js"
 */

/**
 * @typedef {object} Ways
 * @property {CreateBoard} createBoard
 * @property {(tip: Tip, move?: string) => Promise<Retry>} retry
 * @property {(record: Retry["record"], seat: number) => Promise<void>} playOn
 * @property {() => void} onShown The better move has been found, or asked for.
 * @property {() => void} onClose
 */

export class Retrying {
  #isShown = false;
  #isClosed = false;
  #isOpening = false;
  /** The move that was found. */
  #found = "";

  /**
   * @param {HTMLElement} root
   * @param {Tip} tip
   * @param {Retry} standing
   * @param {string[]} names
   * @param {Ways} ways
   */
  constructor(root, tip, standing, names, ways) {
    this.tip = tip;
    this.standing = standing;
    this.names = names;
    this.ways = ways;
    this.advice = advice(tip, { names, seat: tip.seat });
    this.screen = make(h("div", { class: "table retry" }));
    const boardRoot = make(h("div", { class: "stage-root" }));
    this.stage = make(h("div", { class: "stage" }, boardRoot));
    root.replaceChildren(this.screen);
    this.#say(`${this.advice.made}. ${t("learn.review.find")}`);
    const play = (/** @type {string} */ move) => this.#try(move);
    this.board = ways.createBoard(boardRoot, boardContext(names, { play, coached: true }));
    this.board.update(this.#doc, []);
    focusOn(this.stage, "[data-focus]");
  }

  destroy() {
    this.#isClosed = true;
    this.board.destroy();
    hush();
  }

  get #doc() {
    const { frame } = this.standing;
    const options = this.#found ? [] : frame.options;
    return tableDoc({ ...frame, options, status: "playing" }, this.names);
  }

  /** @param {string} move */
  async #try(move) {
    const standing = await this.ways.retry(this.tip, move);
    if (this.#isClosed) return;
    // The board shows the reason for a refusal, and keeps the position.
    if (standing.verdict !== "better") throw new Error(t(`learn.review.try.${standing.verdict}`));
    [this.standing, this.#found] = [standing, move];
    this.ways.onShown();
    this.board.update(this.#doc, latestEvents(standing.frame));
    playSound("good");
    // The coach's reason is for the coach's move, and another may be as good.
    const why = move === this.tip.better ? ` ${this.advice.why}` : "";
    this.#say(t("learn.review.try.better") + why);
    focusOn(this.screen, ".retry-tools .primary");
  }

  #show() {
    this.#isShown = true;
    this.ways.onShown();
    this.#say(`${this.advice.better}. ${this.advice.why}`);
    this.board.suggest(this.tip.better);
    focusOn(this.stage, "[data-hinted]");
  }

  async #playOn() {
    if (this.#isOpening) return;
    this.#isOpening = true;
    await this.ways.playOn(this.standing.record, this.tip.seat).catch((error) => {
      this.#isOpening = false;
      toast(error.message);
    });
  }

  /** @param {string} words */
  #say(words) {
    const goesOn = this.#found && this.standing.frame.to_move !== null;
    const back = button(t("learn.review.to_review"), {
      icon: "back",
      kind: this.#found && !goesOn ? "primary" : "",
      onclick: this.ways.onClose,
    });
    const onward = { icon: /** @type {const} */ ("play"), onclick: () => this.#playOn() };
    render(
      this.screen,
      pageBar(
        t("page.try_again"),
        readTableButton(() => this.board),
      ),
      h(
        "section",
        { class: "coach" },
        art("common/logo", { class: "coach-face" }),
        h("p", { class: "coach-words", "data-key": words }, words),
      ),
      this.stage,
      h(
        "div",
        { class: "retry-tools" },
        back,
        goesOn && button(t("learn.review.play_on"), { ...onward, kind: "primary" }),
        !(this.#found || this.#isShown) &&
          button(t("learn.review.show"), { icon: "hint", onclick: () => this.#show() }),
      ),
    );
    announce(words);
  }
}
