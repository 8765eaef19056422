/** Pie puzzles, at #/puzzles/GRADE/NAME. The server sets each one and judges every try. */

import { announce, hush, toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { button, segments } from "../lib/controls.js";
import { folderOf, h, make, reducedMotion, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { needStyles } from "../lib/preload.js";
import { onSettings } from "../lib/settings.js";
import { playSound } from "../lib/sound.js";
import { pageBar, setTitle, waiting } from "../shell/bar.js";
import { loadBoard } from "../shell/stage.js";
import {
  boardContext,
  focusOn,
  latestEvents,
  latestNews,
  readTableButton,
  rememberPlace,
  tableDoc,
} from "./frames.js";
import * as book from "./puzzle-book.js";
import { goalText, playsMade, resultCard, sumsInWords, verdict, working } from "./puzzle-result.js";
import { puzzleTitle, shelfButton, starRow } from "./puzzle-shelf.js";

/**
 * @import { CreateBoard } from "../lib/types.js"
 * @import { PuzzleTry } from "../lib/wire.js"
 * @import { Faces } from "./puzzle-result.js"
 */

needStyles(import.meta.url, "puzzles");

/** Long enough to see the last card land and the pie come out. */
const BAKING_MS = 1500;
const DAY_CHECK_MS = 10_000;

/** @type {import("../lib/types.js").Show} */
export async function show(root, [grade, name]) {
  render(root, waiting());
  const [{ game, grades }] = await Promise.all([api("api/puzzles"), book.catchUp()]);
  const [createBoard, { faces }] = await Promise.all([
    loadBoard(game),
    import(`../${folderOf(game)}/puzzle-faces.js`),
  ]);
  const screen = new Puzzles(root, grades, createBoard, faces);
  await screen.open(grade || book.usualGrade(grades), name || book.today());
  return () => screen.destroy();
}

class Puzzles {
  #grade = "";
  #name = "";
  #standing = /** @type {PuzzleTry} */ ({});
  /** Whether the solution is on show and being followed. */
  #following = false;
  /** What the latest baking earned. */
  #stars = 0;
  #resultShown = false;
  #timer = 0;
  #requests = 0;
  #today = book.today();
  #closed = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {string[]} grades
   * @param {CreateBoard} createBoard
   * @param {Faces} faces
   */
  constructor(root, grades, createBoard, faces) {
    this.createBoard = createBoard;
    this.faces = faces;
    this.root = root;
    this.grades = grades;
    this.names = [t("board.you")];
    this.screen = make(h("div", { class: "table puzzles" }));
    this.stage = make(h("div", { class: "stage" }));
    this.boardRoot = make(h("div", { class: "stage-root" }));
    this.board = this.#newBoard();
    this.stopListening = onSettings(() => this.#grade && this.#drawBoard(false));
    const { signal } = this.#closed;
    // A sleeping tablet runs no timer, and the day may turn just before a tap.
    const ticking = setInterval(() => this.#noticeDay(true), DAY_CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    document.addEventListener("visibilitychange", () => this.#noticeDay(true), { signal });
    addEventListener("click", () => this.#noticeDay(false), { signal, capture: true });
  }

  /** @param {boolean} mayTurn Whether a daily puzzle that is not under way gives way to the new. */
  #noticeDay(mayTurn) {
    if (!this.root.isConnected) return this.#closed.abort();
    if (!this.#grade || this.#today === book.today()) return;
    const wasTodays = this.#name === this.#today;
    this.#today = book.today();
    this.#rememberPlace();
    this.#draw();
    if (mayTurn && wasTodays && (!this.#moves.length || this.#resultShown)) {
      this.#orSayWhy(this.open(this.#grade, this.#today));
    }
  }

  /** Today's puzzle keeps no date in its address, so that a bookmark is always today's. */
  #rememberPlace() {
    rememberPlace("puzzles", this.#grade, ...(this.#name === book.today() ? [] : [this.#name]));
  }

  /** @param {string} grade @param {string} name */
  async open(grade, name) {
    const standing = await this.#ask(grade, name, []);
    if (!standing) return;
    [this.#grade, this.#name] = [grade, name];
    this.#following = false;
    book.noteGrade(grade);
    this.#rememberPlace();
    setTitle(t("page.extra.puzzles"));
    this.#show(standing, false);
  }

  destroy() {
    this.#closed.abort();
    clearTimeout(this.#timer);
    this.stopListening();
    this.board.destroy();
    hush();
  }

  #newBoard() {
    const play = (/** @type {string} */ move) => this.#try([...this.#moves, move]);
    return this.createBoard(this.boardRoot, boardContext(this.names, { play }));
  }

  get #moves() {
    return this.#standing.played.map((sum) => sum.move);
  }

  get #doc() {
    return tableDoc({ ...this.#standing.frame, status: "playing" }, this.names);
  }

  /**
   * Null if the screen has been left, or something newer asked for, in the meantime.
   * @param {string} grade @param {string} name @param {string[]} moves
   * @returns {Promise<PuzzleTry | null>}
   */
  async #ask(grade, name, moves) {
    const request = ++this.#requests;
    const standing = await api(`api/puzzles/${grade}/${name}`, { body: { moves } });
    if (request !== this.#requests || !this.root.isConnected) return null;
    return standing;
  }

  /** @param {string[]} moves */
  async #try(moves) {
    const forward = moves.length > this.#moves.length;
    const standing = await this.#ask(this.#grade, this.#name, moves);
    if (!standing) return;
    this.#following &&= moves.every((move, index) => move === standing.solution[index]?.move);
    if (this.#following) book.noteSeen(this.#grade, this.#name);
    this.#show(standing, forward);
  }

  /** @param {PuzzleTry} standing @param {boolean} moved */
  #show(standing, moved) {
    const wasShown = this.#resultShown;
    clearTimeout(this.#timer);
    this.#standing = standing;
    this.#resultShown = false;
    if (!moved) {
      // A board only goes forward: it would keep a selection from the position before.
      this.board.destroy();
      this.board = this.#newBoard();
    }
    this.#draw();
    this.#drawBoard(moved);
    if (moved) announce(latestNews(this.#doc));
    if (standing.outcome === "best" || standing.outcome === "baked") {
      this.#stars = book.noteBaked(this.#grade, this.#name, standing.outcome);
      this.#timer = setTimeout(() => this.#celebrate(), reducedMotion() ? 0 : BAKING_MS);
      return;
    }
    if (!moved && standing.played.length) {
      announce(t("learn.puzzle.undone", { total: standing.frame.view.bowl }));
    } else if (this.#following && !moved) {
      announce([t("learn.puzzle.follow"), ...sumsInWords(standing.solution, this.faces)].join(" "));
    } else if (!moved || standing.outcome === "stuck") {
      announce(goalText(standing));
    }
    if (standing.outcome === "stuck") focusOn(this.root, ".puzzle-tools .btn");
    else if (this.#following) focusOn(this.root, "[data-hinted]");
    else if (wasShown) focusOn(this.root, ".hand-card");
  }

  #celebrate() {
    const { title, text } = verdict(this.#standing, this.#stars);
    this.#resultShown = true;
    this.#draw();
    playSound(this.#stars === 3 ? "win" : "good");
    announce(`${title} ${text}`);
    focusOn(this.root, ".puzzle-result .primary");
  }

  /** @param {Promise<unknown>} request */
  #orSayWhy(request) {
    return request.catch((error) => {
      toast(error.message);
      // A solution that could not be fetched has not been seen, so it is not shown.
      this.#following &&= book.hasSeen(this.#grade, this.#name);
      this.#draw();
    });
  }

  #retry() {
    this.#following = false;
    this.#orSayWhy(this.#try([]));
  }

  #solve() {
    this.#following = true;
    this.#orSayWhy(this.#try([]));
  }

  /** @param {boolean} moved */
  #drawBoard(moved) {
    const { solution, played } = this.#standing;
    const doc = this.#doc;
    this.board.update(doc, moved ? latestEvents(doc) : []);
    if (this.#following && solution[played.length]) {
      this.board.suggest(solution[played.length].move);
    }
  }

  #draw() {
    const standing = this.#standing;
    const next = `#/puzzles/${this.#grade}/${book.nextAfter(this.#grade, this.#name)}`;
    const ways = { next, retry: () => this.#retry(), solve: () => this.#solve() };
    const result =
      this.#resultShown && resultCard(standing, this.faces, { ...ways, stars: this.#stars });
    this.boardRoot.inert = this.#resultShown;
    this.screen.dataset.outcome = standing.outcome;
    const links = [
      readTableButton(() => this.board),
      this.#name !== book.today() && this.#todayLink(),
      shelfButton(this.#grade, this.#name),
    ];
    render(this.stage, this.boardRoot, result);
    render(
      this.screen,
      pageBar(puzzleTitle(this.#name), links),
      h("div", { class: "puzzle-head" }, this.#grades(), this.#goal()),
      this.stage,
      !result && this.#tools(next),
    );
    render(this.root, this.screen);
  }

  #todayLink() {
    const label = t("learn.puzzle.today");
    const props = { class: "icon-btn", "aria-label": label, title: label, "data-key": "today" };
    return h("a", { ...props, href: `#/puzzles/${this.#grade}` }, icon("clock"));
  }

  #grades() {
    const daily = book.isDaily(this.#name) && this.#name;
    return segments(t("learn.puzzle.grade"), {
      name: "grade",
      value: this.#grade,
      options: this.grades.map((grade) => [grade, t(`learn.puzzle.grade.${grade}`)]),
      onchange: (grade) =>
        this.#orSayWhy(this.open(grade, daily || String(book.nextAfter(grade, book.today())))),
    });
  }

  #goal() {
    const standing = this.#standing;
    if (this.#following) {
      const words = h("p", null, t("learn.puzzle.follow"));
      return h(
        "div",
        { class: "puzzle-goal following" },
        words,
        working(standing.solution, this.faces),
      );
    }
    const count = book.starsIn(this.#grade).get(this.#name);
    return h(
      "div",
      { class: "puzzle-goal" },
      count && starRow(count, t("learn.puzzle.done", { count })),
      h("p", null, goalText(standing)),
      playsMade(standing),
    );
  }

  /** @param {string} next */
  #tools(next) {
    const begun = this.#moves.length > 0;
    const undo = () => begun && this.#orSayWhy(this.#try(this.#moves.slice(0, -1)));
    const kind = this.#standing.outcome === "stuck" ? "primary" : "";
    const retry = () => begun && this.#retry();
    return h(
      "div",
      { class: "puzzle-tools end-more", role: "group", "aria-label": t("learn.puzzle.tools") },
      button(t("learn.puzzle.undo"), {
        icon: "undo",
        kind,
        "aria-disabled": !begun,
        onclick: undo,
      }),
      button(t("learn.puzzle.retry"), { icon: "again", "aria-disabled": !begun, onclick: retry }),
      button(t("learn.puzzle.solve"), { icon: "hint", onclick: () => this.#solve() }),
      button(t("learn.puzzle.next"), { icon: "next", href: next }),
    );
  }
}
