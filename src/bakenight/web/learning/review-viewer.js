/** Stepping through a game with every card face up, beside the coach's analysis. */

import { announce, hush, toast } from "../lib/announce.js";
import { whenBack } from "../lib/api.js";
import { button, select } from "../lib/controls.js";
import { art, h, make, reducedMotion, render } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { avatar } from "../lib/players.js";
import { pageBar, setLook, setTitle } from "../shell/bar.js";
import {
  boardContext,
  focusOn,
  latestEvents,
  latestNews,
  readTableButton,
  tableDoc,
} from "./frames.js";
import { advice, fallbackNote, hurryNote, mistakeList } from "./review-coach.js";
import { graph } from "./review-graph.js";
import { keepPlace, placeIn } from "./review-place.js";
import { wholeSteps } from "./review-record.js";
import { Retrying } from "./review-retry.js";

/**
 * @import { CreateBoard } from "../lib/types.js"
 * @import { Child, Sketch } from "../lib/dom.js"
 * @import { Analysis, Replay, Tip } from "../lib/wire.js"
 * @import { Ways } from "./review-retry.js"
 */

/**
 * Exported by web/GAME/open-hand.js, and given one seat's whole view.
 * @typedef {(view: any) => {cards: Child, won: Child, words: string[]}} OpenHand
 */

/**
 * @typedef {object} Parts
 * @property {string} id Tells this review from any other.
 * @property {CreateBoard} createBoard
 * @property {Ways["retry"]} retry
 * @property {Ways["playOn"]} playOn
 * @property {OpenHand} openHand
 * @property {(told: (progress: number) => void, signal: AbortSignal) => Promise<Analysis>} analyse
 * @property {Sketch} wayOut
 */

export class Viewer {
  #place;
  /** @type {Retrying | null} */
  #retrying = null;
  /** @type {Analysis | null} */
  #analysis = null;
  #progress = 0;
  #problem = "";
  #closed = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {Replay} replay
   * @param {number | null} own The reader's seat, if they played.
   * @param {Parts} parts
   */
  constructor(root, replay, own, parts) {
    this.root = root;
    this.replay = replay;
    this.own = own;
    this.parts = parts;
    this.#place = placeIn(parts.id, own ?? 0);
    this.last = replay.steps.length - 1;
    this.names = replay.names.map((name, seat) => name || t("page.player", { number: seat + 1 }));
    this.steps = wholeSteps(replay.steps);
    // Focusable, so that a low screen can be scrolled by keyboard.
    const scrolling = { tabindex: 0, "aria-label": t("learn.review.hands") };
    this.screen = make(h("div", { class: "review" }));
    this.table = make(h("section", { class: "review-table", ...scrolling }));
    this.side = make(h("div", { class: "review-side stack" }));
    this.boardRoot = make(h("div", { class: "review-board", "data-board": replay.game }));
    this.board = parts.createBoard(this.boardRoot, boardContext(this.names));
    addEventListener("keydown", (event) => this.#press(event), { signal: this.#closed.signal });
    setTitle(t("page.review"));
    setLook("review");
    root.replaceChildren();
    this.#analyse();
    this.board.update(this.#doc, []);
  }

  destroy() {
    this.#closed.abort();
    this.#retrying?.destroy();
    // A reload does not come this way, so only then is a try taken up again.
    this.#keep({ trying: false });
    this.board.destroy();
    hush();
  }

  get #doc() {
    const { game, says } = this.replay;
    const { view } = this.steps[this.#place.at];
    return tableDoc({ game, status: "playing", seat: null, view, options: [] }, this.names, says);
  }

  /** A hint speaks to whoever is to move. */
  get #reader() {
    return { names: this.names, seat: this.#place.seat };
  }

  /** The coach's tip for the move that comes next, if it has one. */
  get #tip() {
    const { seat, at } = this.#place;
    return this.#analysis?.mistakes[seat].find((tip) => tip.number === at + 1);
  }

  get #note() {
    const tip = this.#tip;
    if (!tip) return null;
    const note = advice(tip, this.#reader);
    const isShown = this.#place.shown.includes(tip.number);
    return isShown ? note : { made: note.made, better: t("learn.review.find"), why: "" };
  }

  get #news() {
    const { winners, over, together } = this.replay;
    const told = this.#place.at ? latestNews(this.#doc) : t("learn.review.deal");
    if (this.#place.at < this.last) return told;
    if (!over) return `${told} ${t("learn.review.unfinished")}`;
    if (together) return `${told} ${t(winners.length ? "board.end.together" : "board.end.oven")}`;
    const names = list(winners.map((seat) => this.names[seat]));
    const key = winners.length > 1 ? "board.end.shared" : "board.end.winner";
    return `${told} ${t(key, { names, seat: winners[0] }, { names: this.names })}`;
  }

  async #analyse() {
    this.#problem = "";
    this.#draw();
    const told = (/** @type {number} */ progress) => {
      this.#progress = progress;
      this.#drawSide();
    };
    try {
      this.#analysis = await this.parts.analyse(told, this.#closed.signal);
    } catch (error) {
      this.#problem = /** @type {Error} */ (error).message;
      if (!this.#closed.signal.aborted) whenBack(error, () => this.#problem && this.#analyse());
    }
    if (this.#closed.signal.aborted) return;
    announce(this.#problem || t("learn.review.ready"));
    this.#draw();
    if (this.#place.trying && this.#tip) this.#retry(this.#tip);
  }

  /** @param {number} wanted @param {boolean} [again] Even if it is there already. */
  #go(wanted, again = false) {
    const at = Math.min(Math.max(wanted, 0), this.last);
    if (at === this.#place.at && !again) return;
    const stepped = at === this.#place.at + 1;
    this.#keep({ at });
    this.#draw();
    this.board.update(this.#doc, stepped ? latestEvents(this.#doc) : []);
    hush();
    announce([this.#news, ...Object.values(this.#note ?? {})].join(" "));
  }

  /** @param {Partial<import("./review-place.js").Place>} change */
  #keep(change) {
    this.#place = { ...this.#place, ...change };
    keepPlace(this.parts.id, this.#place);
  }

  /** @param {Tip} tip */
  #reveal({ number }) {
    this.#keep({ shown: [...new Set(this.#place.shown).add(number)] });
  }

  /** @param {Tip} tip */
  async #retry(tip) {
    const standing = await this.parts.retry(tip).catch((error) => toast(error.message));
    if (!standing || this.#retrying || this.#closed.signal.aborted) return;
    this.#go(tip.number - 1);
    this.#keep({ trying: true });
    hush();
    const onClose = () => {
      this.#retrying?.destroy();
      this.#retrying = null;
      this.#keep({ trying: false });
      this.root.replaceChildren();
      this.#visit(tip);
    };
    const ways = { ...this.parts, onClose, onShown: () => this.#reveal(tip) };
    this.#retrying = new Retrying(this.root, tip, standing, this.names, ways);
  }

  /** @param {Tip} tip */
  #visit({ number }) {
    this.#go(number - 1, true);
    scrollTo({ top: 0, behavior: reducedMotion() ? "auto" : "smooth" });
    focusOn(this.root, ".review-controls [data-key=next]");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const inField =
      event.target instanceof Element && event.target.closest("dialog, input, select");
    if (this.#retrying || inField || event.altKey || event.ctrlKey || event.metaKey) return;
    const at = this.#place.at;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: this.last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    this.#go(to);
  }

  #draw() {
    if (this.#retrying) return;
    const title = t("learn.review.title", { game: this.replay.game });
    render(this.table, this.boardRoot, this.#hands());
    this.#drawSide();
    render(this.screen, this.table, this.#controls(), this.side);
    render(
      this.root,
      pageBar(
        title,
        readTableButton(() => this.board),
      ),
      this.screen,
    );
  }

  #drawSide() {
    render(this.side, this.#coach(), this.parts.wayOut);
  }

  #hands() {
    const { view, secrets, scores } = this.steps[this.#place.at];
    const rows = this.names.map((name, seat) => {
      const { cards, won, words } = this.parts.openHand({ ...view, ...secrets[seat] });
      const moving = view.to_move === seat;
      const count = scores[seat];
      const said = [
        t("board.end.score", { seat, count }, { names: this.names }),
        ...words,
        moving && t("board.turn.said", { seat }, { names: this.names }),
      ];
      const crowned = this.#place.at === this.last && this.replay.winners.includes(seat);
      return h(
        "li",
        { class: ["open-hand", moving && "to-move"], "data-seat": seat },
        h("span", { class: "sr-only" }, said.filter(Boolean).join(" ")),
        h(
          "div",
          { class: "open-face", "aria-hidden": true },
          avatar({ seat, kind: "person" }),
          crowned && art("common/crown", { class: "open-crown" }),
          h("bdi", { class: "open-name" }, name),
          h("span", { class: "open-won" }, h("b", null, count), won),
          h("span", { class: "open-cards" }, cards),
        ),
      );
    });
    return h("ol", { class: "plain open-hands" }, rows);
  }

  #controls() {
    const [at, note] = [this.#place.at, this.#note];
    const place = t("learn.review.place", { number: at, total: this.last });
    /** @param {"back" | "next"} name @param {number} to */
    const stepper = (name, to) =>
      iconButton(name, t(`learn.review.${name}`), {
        "data-repeats": true,
        "aria-disabled": to < 0 || to > this.last,
        onclick: () => this.#go(to),
      });
    const slider = h("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: String(at),
      "aria-label": t("learn.review.slider"),
      "aria-valuetext": place,
      oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
        this.#go(event.target.valueAsNumber),
    });
    const better = note && h("b", { class: "better" }, note.better);
    return h(
      "section",
      { class: "review-controls", "aria-label": t("learn.review.steps") },
      note
        ? h("p", { class: "review-news noted" }, h("span", null, note.made), better, note.why)
        : h("p", { class: "review-news" }, this.#news),
      stepper("back", at - 1),
      h("div", { class: "review-slider" }, slider, h("span", { "aria-hidden": true }, place)),
      stepper("next", at + 1),
    );
  }

  #coach() {
    const analysis = this.#analysis;
    /** @param {string} title @param {...Child} children */
    const panel = (title, ...children) =>
      h("section", { class: "panel stack" }, h("h2", null, title), children);
    if (!analysis) return panel(t("learn.review.graph"), this.#meanwhile());
    const { names } = this;
    const { seat } = this.#place;
    const go = (/** @type {number} */ to) => this.#go(to);
    /** @type {Parameters<typeof mistakeList>[3]} */
    const ways = {
      visit: (tip) => this.#visit(tip),
      retry: (tip) => this.#retry(tip),
      show: (tip) => {
        this.#reveal(tip);
        this.#visit(tip);
      },
    };
    const whose = select(t("learn.review.whose"), {
      name: "whose",
      value: seat,
      options: [...names.entries()],
      onchange: (chosen) => {
        this.#keep({ seat: chosen });
        this.#draw();
      },
    });
    const lines = this.replay.together ? { names: [t("learn.review.team")], line: 0 } : { names };
    const reading = { line: seat, ...lines, seat, at: this.#place.at, go };
    return [
      hurryNote(analysis),
      fallbackNote(analysis),
      panel(t("learn.review.graph"), graph(analysis, reading)),
      panel(
        t("learn.review.mistakes", { seat }, { names, seat: this.own }),
        mistakeList(analysis, seat, { ...this.#place, reader: this.#reader }, ways),
        h("p", { class: "muted" }, t("learn.review.fair")),
        whose,
      ),
    ];
  }

  #meanwhile() {
    if (!this.#problem) {
      const bar = h("progress", { max: 1, value: this.#progress });
      const words = h("label.stack", null, t("learn.review.thinking"), bar);
      return h("div", { class: "review-thinking" }, art("common/bot"), words);
    }
    const retry = button(t("page.try_again"), { icon: "again", onclick: () => this.#analyse() });
    return [h("p", { class: "notice bad" }, this.#problem), retry];
  }
}
