/** A guided first game, at #/learn/GAME. The server has played it out; this walks through it. */

import { noteLearnt } from "../bakers/stars.js";
import { announce, canSpeak, hush, speak, stopSpeaking } from "../lib/announce.js";
import { api, gameInfo } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { art, h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { needStyles } from "../lib/preload.js";
import { onSettings, setSetting, settings } from "../lib/settings.js";
import { pageBar, setTitle, waiting } from "../shell/bar.js";
import { playAgainstBots, playWithFriends } from "../shell/new-table.js";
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
import { Pins } from "./pin.js";

/**
 * @import { CreateBoard, Params, Says } from "../lib/types.js"
 * @import { GuidedGame } from "../lib/wire.js"
 */

needStyles(import.meta.url, "coach", "guide");

const MOVE_MS = { slow: 3200, normal: 2300, fast: 700 };
const VOICE_CHECK_MS = 250;
/** Some browsers never report that their voice has finished. */
const MOST_VOICE_CHECKS = 24;
const REMINDER_MS = 4000;

/** @type {import("../lib/types.js").Show} */
export async function show(root, [id, place]) {
  gameInfo(id);
  render(root, waiting());
  const [script, createBoard] = await Promise.all([api(`api/lessons/${id}`), loadBoard(id)]);
  if (!root.isConnected) return;
  const guide = new Guide(root, id, script, createBoard);
  guide.openAt(script.steps[Number(place) - 1] ? Number(place) - 1 : 0);
  return () => guide.destroy();
}

class Guide {
  #index = 0;
  #frame = 0;
  #timer = 0;
  /** Whether another seat has moved since this step began. */
  #watched = false;
  /** @type {Says} */
  #says = {};

  /**
   * @param {HTMLElement} root
   * @param {string} id
   * @param {GuidedGame} script
   * @param {CreateBoard} createBoard
   */
  constructor(root, id, script, createBoard) {
    this.screen = make(h("div", { class: "table guide" }));
    root.replaceChildren(this.screen);
    this.id = id;
    this.script = script;
    const { seat, view } = script.frames[0];
    this.names = Array.from({ length: view.players }, (_, each) =>
      each === seat ? settings.name || t("page.default_name") : t(`learn.friend.${each}`),
    );
    const next = () => this.#next();
    const boardRoot = make(h("div", { class: "stage-root" }));
    // A button, so that a double tap on it counts once. The keyboard has Next.
    this.ring = make(h("button.guide-ring", { tabindex: -1, "aria-hidden": true, onclick: next }));
    this.onward = make(
      h(
        "div",
        { class: "guide-onward" },
        button(t("learn.next"), { kind: "primary big", icon: "play", onclick: next }),
      ),
    );
    const layers = [boardRoot, this.ring, this.onward];
    this.stage = make(h("div", { class: "stage" }, layers));
    const context = boardContext(this.names, {
      play: async (move, extra) => this.#play(move, extra),
      endActions: this.#endActions(),
      coached: true,
    });
    this.newBoard = () => createBoard(boardRoot, context);
    this.board = this.newBoard();
    this.pins = new Pins(boardRoot);
    this.stopListening = onSettings(() => this.#draw());
    setTitle(t("learn.guide.title", { game: id }));
  }

  /** @param {number} index */
  openAt(index) {
    this.#frame = this.script.steps[index].frame;
    this.#begin(index, false);
  }

  destroy() {
    clearTimeout(this.#timer);
    this.stopListening();
    this.pins.destroy();
    this.board.destroy();
    hush();
  }

  get #step() {
    return this.script.steps[this.#index];
  }

  /** What the learner is doing. */
  get #phase() {
    if (this.#frame < this.#step.frame) return "watch";
    if (this.#step.play) return "play";
    return this.#index + 1 < this.script.steps.length ? "listen" : "end";
  }

  get #words() {
    if (this.#phase !== "watch") return t(this.#step.key);
    return this.#watched ? latestNews(this.#doc) : t("learn.guide.watch");
  }

  get #doc() {
    const frame = this.script.frames[this.#frame];
    const options = this.#phase === "play" ? frame.options : [];
    return tableDoc({ ...frame, options }, this.names, this.#says);
  }

  /** @param {number} index @param {boolean} moved */
  #begin(index, moved) {
    clearTimeout(this.#timer);
    this.#index = index;
    this.#watched = false;
    rememberPlace("learn", this.id, index + 1);
    this.#arrive(moved, moved ? 1 : 0.4);
  }

  /** @param {boolean} moved @param {number} pause As a share of a move's time. */
  #arrive(moved, pause) {
    const phase = this.#phase;
    this.#draw(moved);
    if (moved) announce(latestNews(this.#doc));
    if (phase === "watch") this.#whenQuiet(MOVE_MS[settings.pace] * pause, () => this.#watchNext());
    else announce(this.#words);
    if (phase === "listen" || phase === "play") this.#remindLater(phase);
    // Someone in the settings or the bar is left there.
    if (document.activeElement?.closest("dialog, .bar")) return;
    const home = { listen: ".guide-onward .btn", play: "[data-hinted]" };
    focusOn(this.stage, phase === "listen" || phase === "play" ? home[phase] : ".board");
  }

  /** After a pause, and once the voice has finished. @param {number} ms @param {() => void} then */
  #whenQuiet(ms, then, checks = MOST_VOICE_CHECKS) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (checks && settings.readAloud && canSpeak() && speechSynthesis.speaking) {
        this.#whenQuiet(VOICE_CHECK_MS, then, checks - 1);
      } else then();
    }, ms);
  }

  #watchNext() {
    this.#frame += 1;
    this.#watched = true;
    this.#arrive(true, 1);
  }

  /** A child who cannot read the button is told how to go on. @param {"listen" | "play"} phase */
  #remindLater(phase) {
    const remind = () => settings.readAloud && speak(t(`learn.guide.remind.${phase}`));
    this.#whenQuiet(REMINDER_MS, () => this.#whenQuiet(REMINDER_MS, remind));
  }

  #next() {
    if (this.#phase !== "listen") return;
    hush();
    this.#begin(this.#index + 1, false);
  }

  #back() {
    if (this.#index === 0) return;
    hush();
    // A board only goes forward.
    this.board.destroy();
    this.board = this.newBoard();
    this.openAt(this.#index - 1);
  }

  /** @param {string} move @param {Params} [extra] */
  #play(move, extra) {
    if (this.#phase !== "play" || move !== this.#step.play) {
      throw new Error(t("learn.guide.follow"));
    }
    hush();
    this.#frame += 1;
    if (extra?.say) this.#says[this.#frame] = { text: extra.say, key: null };
    this.#begin(this.#index + 1, true);
    if (this.#index + 1 === this.script.steps.length) noteLearnt({ guides: [this.id] });
  }

  #draw(moved = false) {
    const [phase, doc] = [this.#phase, this.#doc];
    const title = t("learn.guide.title", { game: this.id });
    const tools = [readTableButton(() => this.board), canSpeak() && this.#voiceButton()];
    Object.assign(this.screen.dataset, { phase, step: this.#index + 1 });
    render(this.screen, pageBar(title, tools), this.#coach(), this.stage);
    this.board.update(doc, moved ? latestEvents(doc) : []);
    if (phase === "play") this.board.suggest(String(this.#step.play));
    this.pins.pin(this.ring, phase === "listen" ? this.#step.point : null);
    this.pins.pin(this.onward, phase === "listen" ? "prompt" : null);
  }

  #voiceButton() {
    const onclick = () => {
      setSetting("readAloud", !settings.readAloud);
      if (settings.readAloud) speak(this.#words);
      else hush();
    };
    const props = { class: "icon-btn voice", "aria-pressed": settings.readAloud, onclick };
    return iconButton("sound", t("page.read_aloud"), props);
  }

  #coach() {
    const [number, total] = [this.#index + 1, this.script.steps.length];
    const sayAgain = () => {
      stopSpeaking();
      speak(this.#words);
    };
    const progress = {
      class: "coach-progress",
      role: "img",
      "aria-label": t("learn.guide.progress", { number, total }),
      style: { "--done": number / total },
    };
    return h(
      "section",
      { class: "coach", "aria-label": t("learn.guide.coach") },
      art("common/logo", { class: "coach-face" }),
      h("p", { class: "coach-words", "data-key": this.#words, onclick: sayAgain }, this.#words),
      iconButton("undo", t("learn.guide.back"), {
        "aria-disabled": this.#index === 0,
        onclick: () => this.#back(),
      }),
      h("div", progress),
    );
  }

  #endActions() {
    const { id } = this;
    const play = { kind: "primary big", icon: /** @type {const} */ ("play") };
    return h(
      "div",
      { class: "end-actions" },
      button(t("learn.guide.play"), { ...play, onclick: () => playAgainstBots(id) }),
      h(
        "div",
        { class: "end-more" },
        button(t("page.friends"), { icon: "people", onclick: () => playWithFriends(id) }),
        button(t("learn.guide.again"), { icon: "again", href: `#/learn/${id}` }),
        button(t("page.home"), { icon: "home", href: "#/" }),
      ),
    );
  }
}
