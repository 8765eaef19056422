// A card table with no game in it. A game's folder gives it a Skin, and it gives back a Board.

import { announce } from "../lib/announce.js";
import { whenBack } from "../lib/api.js";
import { h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { needStyles } from "../lib/preload.js";
import { reactionBubble } from "../lib/reactions.js";
import { playSound } from "../lib/sound.js";
import { Ceremony, describeEnding } from "./ceremony.js";
import { actOut } from "./cues.js";
import { Effects } from "./effects.js";
import { feelings } from "./feelings.js";
import { Keys } from "./keys.js";
import { Pacer } from "./pacer.js";
import { describeSeat, seats } from "./seats.js";
import { Speeches } from "./speeches.js";
import { Tips } from "./tips.js";
import { news, prompt, readerAt, tip } from "./tray.js";
import { answer, coach, isOverheard, wordsOf } from "./voice.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { BaseOption, BoardContext, Params, TableDoc, TableEvent } from "../lib/types.js"
 * @import { Gesture, Skin, Table } from "./types.js"
 */

const SHEETS = ["layout", "seats", "feelings", "tray", "buttons", "cards", "ceremony"];
const REVEAL_STEP_MS = 1500;
/** The ceremony's step while the last move is still being watched. */
const LAST_MOVE = -1;

/**
 * Loads the kit's style sheets and then a game's, so that a table is never seen undressed.
 * @param {string} module The `import.meta.url` of the game's board.js.
 * @param {...string} own
 */
export function needBoardStyles(module, ...own) {
  needStyles(import.meta.url, ...SHEETS);
  needStyles(module, ...own);
}

/** @returns {Gesture} */
function noGesture() {
  return { picked: null, hint: null, advice: "", error: "", busy: false, word: null, sum: null };
}

export class CardTable {
  /** @type {TableDoc | null} */
  #doc = null;
  #gesture = noGesture();
  #tips = new Tips();
  #pacer = new Pacer((doc, events) => this.#show(doc, events));
  #speeches = new Speeches(() => this.#drawSeats());
  #step = LAST_MOVE;
  #stepTimer = 0;
  #destroyed = false;

  /** @param {HTMLElement} root @param {BoardContext} ctx @param {Skin} skin */
  constructor(root, ctx, skin) {
    this.ctx = ctx;
    this.skin = skin;
    this.scene = make(h(".board-scene"));
    this.ceremony = new Ceremony(ctx.endActions);
    const props = { class: skin.name, tabindex: -1, role: "group", "aria-label": t("board.table") };
    this.element = make(h(".board", { ...props, "data-focus": true }, this.scene));
    this.keys = new Keys(this.element);
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.#close();
      else this.keys.walk(event);
    };
    this.effects = new Effects(this.element);
    this.moments = new Effects(this.element);
    this.element.append(this.effects.layer, this.moments.layer);
    root.replaceChildren(this.element);
  }

  /** @param {TableDoc} doc @param {TableEvent[]} [newEvents] */
  update(doc, newEvents = []) {
    this.#pacer.offer(doc, newEvents);
  }

  /** @param {TableDoc} doc @param {TableEvent[]} newEvents */
  #show(doc, newEvents) {
    const before = this.#doc;
    const moved = doc.seat !== before?.seat || doc.view.move_count !== before.view.move_count;
    // Someone reading about a card while the others play is left to read.
    const mine = [before, doc].some((each) => each?.options.length);
    if ((moved && mine) || doc.status !== before?.status) this.#gesture = noGesture();
    if (doc.maths !== "type") this.#gesture.sum = null;
    if (moved || newEvents.length) {
      this.effects.reset();
      this.#speeches.hush();
      if (!newEvents.length) this.moments.clear();
    }
    if (doc.status !== "over") {
      clearTimeout(this.#stepTimer);
      this.#step = LAST_MOVE;
    }
    this.#doc = doc;
    const table = this.#table();
    const playing = doc.status === "playing" && doc.seat !== null;
    this.#tips.offer(playing && !this.ctx.coached ? this.skin.tips(table) : [], isOverheard(table));
    this.#draw();
    const stage = { effects: this.effects, moments: this.moments, table };
    /** @type {(seat: number, words: string) => void} */
    const remark = (seat, words) => this.#speeches.say(seat, words, "remark");
    const show = () => actOut(newEvents, this.skin, stage, remark);
    const lasts = newEvents.length && this.effects.measured(show);
    if (moved && table.myMove && !this.ctx.coached) {
      coach(() => (this.#destroyed ? "" : wordsOf(table, this.skin.prompt(table))));
    }
    if (doc.status !== "over" || before?.status === "over") return;
    // Someone who opens a finished game has no need of the suspense.
    const live = before || newEvents.length > 0;
    if (live) this.#stepTimer = setTimeout(() => this.#reveal(0), lasts && lasts + 500);
    else this.#reveal(Infinity);
  }

  /** The whole table in sentences. */
  describe() {
    this.#pacer.flush();
    if (!this.#doc) return "";
    const table = this.#table();
    if (table.doc.status === "over") {
      return describeEnding(table, this.skin.reveal(table));
    }
    return [
      table.t("board.turn.said", { seat: table.view.to_move }),
      ...this.skin.describe(table),
      ...table.names.map((_, seat) => describeSeat(table, this.skin, seat)),
    ].join(" ");
  }

  /**
   * Points at the controls that lead to a move; null stops pointing.
   * @param {string | null} move
   * @param {string} [advice] words for the tray, which a selection would hide
   */
  suggest(move, advice = "") {
    this.#pacer.flush();
    this.#gesture = { ...this.#gesture, hint: move, advice };
    if (advice) this.#gesture.error = "";
    this.#draw();
    if (advice || (move && !this.scene.querySelector("[data-hinted]"))) this.#close();
  }

  /** @param {number} seat @param {string} reaction */
  react(seat, reaction) {
    this.#speeches.say(seat, reactionBubble(reaction), "reaction");
  }

  destroy() {
    this.#destroyed = true;
    this.#pacer.stop();
    clearTimeout(this.#stepTimer);
    this.effects.clear();
    this.moments.clear();
    this.element.remove();
  }

  /** @returns {Table} */
  #table() {
    const doc = /** @type {TableDoc} */ (this.#doc);
    const names = this.ctx.names();
    const reader = { ...readerAt(doc), names };
    return {
      doc,
      names,
      feelings: feelings(doc.view.events, this.skin.stirs),
      view: doc.view,
      options: doc.options,
      myMove: doc.options.length > 0,
      gesture: this.#gesture,
      t: (key, params = {}) => t(key, this.skin.named?.(doc.view, params) ?? params, reader),
      change: (change) => this.#change(change),
      fail: (error) => this.#fail(error),
      tap: (id, option) => this.#tap(id, option),
      play: (move, extra) => this.#play(move, extra),
      request: (path, body) => this.ctx.request(path, body),
      focusHome: () => this.keys.focusHome(),
      cheer: (text) =>
        this.effects.stamp(h("b.shout", {}, text), this.effects.now("prompt"), { at: 0, ms: 1200 }),
      speak: (seat, face) => this.#speeches.say(seat, face, "move"),
      poke: (spot, words) => {
        this.effects.shake(this.effects.element(spot));
        playSound("boing");
        answer(words);
      },
    };
  }

  #draw() {
    if (!this.#doc || this.#destroyed) return;
    const table = this.#table();
    const newTurn = table.myMove && !this.element.hasAttribute("data-my-move");
    this.element.toggleAttribute("data-watching", table.doc.seat === null);
    this.element.toggleAttribute("data-my-move", table.myMove);
    this.element.toggleAttribute("data-ended", this.#step !== LAST_MOVE);
    this.element.dataset.moveCount = table.view.move_count;
    this.keys.keepingFocus(() => {
      render(this.scene, this.#step === LAST_MOVE ? this.#playArea(table) : this.#ending(table));
      this.#mark();
    }, newTurn);
  }

  /** The style sheet could tell these by `:has`, but would then restyle the whole table. */
  #mark() {
    const { busy } = this.#gesture;
    this.scene.querySelector(".prompt")?.setAttribute("aria-busy", String(busy));
    for (const card of this.scene.querySelectorAll("[data-card]")) {
      card.toggleAttribute("data-sent", busy && card.matches("[aria-pressed=true]"));
    }
    const hinted = this.scene.querySelector(".prompt[data-open] [data-hinted]");
    this.element.toggleAttribute("data-hint-in-tray", Boolean(hinted));
    const crowded = this.scene.querySelector("[data-crowded]");
    this.element.toggleAttribute("data-any-crowded", Boolean(crowded));
  }

  #drawSeats() {
    const places = this.scene.querySelector(".places");
    if (!places || this.#destroyed) return;
    render(places, seats(this.#table(), this.skin, this.#speeches.bySeat).pieces);
  }

  /** @param {Table} table */
  #playArea(table) {
    const said = this.skin.prompt(table);
    // A hint, or a question that waits for an answer, needs the room more than a tip does.
    const crowded = table.gesture.advice || (said.rows && !said.open);
    const shown = crowded ? undefined : this.#tips.current;
    if (shown && !said.open) this.#tips.displayed.add(shown.id);
    const gotIt = () => {
      this.#tips.gotIt();
      this.#draw();
    };
    return [
      seats(table, this.skin, this.#speeches.bySeat),
      this.skin.stage(table),
      table.doc.seat !== null && !said.tall && this.skin.hand(table),
      h(
        ".tray",
        { "data-open": Boolean(said.open), "data-tall": Boolean(said.tall) },
        h(".tray-side", {}, news(table), shown && tip(table, shown, gotIt)),
        prompt(table, said, () => this.#close()),
      ),
    ];
  }

  /** @param {Table} table */
  #ending(table) {
    const hurry = () => this.#reveal(Infinity);
    this.ceremony.draw(table, this.skin.reveal(table), this.#step, hurry);
    return this.ceremony.element;
  }

  /** @param {number} step */
  #reveal(step) {
    const table = this.#table();
    const { steps } = this.skin.reveal(table);
    const watched = step !== Infinity || this.#step !== LAST_MOVE;
    clearTimeout(this.#stepTimer);
    this.effects.clear();
    this.moments.clear();
    this.#step = step;
    this.#draw();
    if (step < steps.length) {
      playSound("pop");
      if (steps[step].title !== steps[step - 1]?.title) announce(steps[step].title);
      this.#stepTimer = setTimeout(() => this.#reveal(step + 1), REVEAL_STEP_MS);
    } else if (watched) {
      const winners = table.doc.winners ?? [];
      playSound(winners.length ? "win" : "good");
      announce(this.describe());
      const spots = winners.length ? ["verdict", ...winners.map((seat) => `score-${seat}`)] : [];
      for (const at of [0, 450, 900]) {
        for (const spot of spots) this.effects.burst(this.effects.now(spot), { at, ms: 1100 });
      }
    }
  }

  /**
   * Changes the gesture, and says what that changes on the tray.
   * @param {Partial<Gesture>} change
   */
  #change(change) {
    const words = () => {
      const table = this.#table();
      return this.#step === LAST_MOVE ? wordsOf(table, this.skin.prompt(table)) : "";
    };
    const before = words();
    this.#gesture = { ...this.#gesture, error: "", ...change };
    this.#draw();
    if ((this.#gesture.picked || this.#gesture.error) && words() !== before) answer(words());
  }

  /** @param {string} id @param {BaseOption} [option] */
  #tap(id, option) {
    const { picked, busy } = this.#gesture;
    if (busy) return;
    if (picked === id && option?.move && !option.refusal) {
      if (this.skin.commit) this.skin.commit(this.#table(), option);
      else this.#play(option.move);
      return;
    }
    this.effects.reset();
    this.moments.clear();
    this.#speeches.hush();
    this.#change({ picked: id, sum: null });
    const refused = this.scene.querySelector("[aria-pressed=true][data-refused]");
    playSound(refused ? "nope" : "tap");
    this.effects.shake(refused);
    // A second press on a card that needs a choice goes on to the choices.
    const choice = this.scene.querySelector(".prompt[data-open] [data-move]");
    if (picked === id && choice instanceof HTMLElement) choice.focus();
  }

  #close() {
    if (!this.#gesture.picked) return;
    const selected = this.scene.querySelector("[aria-pressed=true]");
    const inside = this.element.contains(document.activeElement);
    this.#change({ picked: null, sum: null });
    if (!inside) return;
    if (selected instanceof HTMLElement && selected.isConnected) selected.focus();
    else this.keys.focusHome();
  }

  /** @param {string} move @param {Params} [extra] */
  async #play(move, extra) {
    if (this.#gesture.busy) return;
    this.#tips.playedPast();
    // The move cannot leave until this returns, so it does not wait for a redraw.
    this.#gesture = { ...this.#gesture, error: "", busy: true };
    this.#mark();
    const failure = await this.ctx.play(move, extra).then(
      () => null,
      (error) => error,
    );
    this.#pacer.flush();
    if (failure) this.#fail(failure);
    else if (this.#gesture.busy) this.#change({ busy: false });
  }

  /** @param {unknown} failure */
  #fail(failure) {
    const error = failure instanceof Error ? failure.message : String(failure);
    this.#change({ busy: false, error });
    whenBack(failure, () => this.#gesture.error === error && this.#change({}));
  }
}
