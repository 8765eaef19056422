/**
 * This device's place at a table: what it is shown, and who is holding it.
 *
 * A device with several seats follows the public view, and opens a seat's own view only once that
 * player has said that they are holding it. So no hand can be drawn too early.
 */

import { deviceBakers } from "../bakers/device.js";
import { toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { handsAreOpen } from "../lib/players.js";
import { Connection } from "./connection.js";
import { forget, noteVisit, onTicketsChanged, tokenFor } from "./my-tables.js";

/** @import { Baker } from "../bakers/device.js" */
/** @import { ApiError } from "../lib/api.js" */
/** @import { TableDoc } from "../lib/types.js" */

export class Place {
  /** @type {TableDoc} What is on show. Listeners are called only once there is one, or a problem. */
  doc = /** @type {any} */ (null);
  /** @type {ApiError | null} Why the table cannot be reached, while it cannot. */
  problem = null;
  /** @type {number | null} On a shared device, who is being asked to take it. */
  passingTo = null;
  /** From asking for a first seat until it shows, or is refused. */
  joining = false;
  /** From asking to leave, unless that is refused. */
  leaving = false;
  /** @type {Baker[] | null} Those on this device whose place here is elsewhere. Null until known. */
  returning = null;
  /** How often the table has gone back to a backup, when all that was drawn of it is void. */
  restores = 0;

  #listeners = /** @type {Set<() => void>} */ (new Set());
  /** @protected @type {Connection} */
  main;
  /** @protected @type {Connection | null} The view of whoever holds a shared device. */
  held = null;
  /** @type {TableDoc | null} */
  #public = null;
  /** Whom `returning` was last asked about, and who was at the table then. */
  #askedAbout = "";
  /** The one player left on a device that was shared is known to be holding it. */
  #claimed = false;
  /** @type {string | null | undefined} Undefined to follow this device's ticket. */
  #token;
  #stopWatchingTickets = onTicketsChanged(() => this.followTicket());

  /**
   * @param {string} code
   * @param {boolean} television Show only what is public, whoever's device this is.
   * @param {string} [token] In place of this device's ticket. It is never stored.
   */
  constructor(code, television, token) {
    this.code = code;
    this.television = television;
    this.#token = token;
    this.main = this.#connect(television ? "public" : undefined);
  }

  /**
   * @param {() => void} listener
   * @returns {() => void} Stops listening.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close() {
    this.#listeners.clear();
    this.#stopWatchingTickets();
    this.main.close();
    this.held?.close();
  }

  get seats() {
    return this.doc.you?.seats ?? [];
  }

  get token() {
    return this.main.token;
  }

  /** While rivals share this device, the document that they all may know. */
  get overheard() {
    return this.passingTo === null && !this.held ? this.#public : (this.#public ?? this.doc);
  }

  /** Whether the document has a hand that must not be shown just now. */
  get isCovered() {
    return this.passingTo !== null && this.doc.seat !== null;
  }

  /** @param {number} seat Hide the cards, and ask this player to take the device. */
  passTo(seat) {
    this.#putDown(seat);
  }

  /** Hide the hand that is on show, since someone else is about to look at this device. */
  cover() {
    const { seat, status } = this.doc;
    if (seat !== null && status === "playing" && !handsAreOpen(this.doc)) this.#putDown(seat);
  }

  /** The player in `passingTo` has the device: fetch their view, now or not at all. */
  pickUp() {
    const seat = this.passingTo;
    if (seat === null || this.held) return;
    if (!this.#public) {
      this.passingTo = null;
      return this.tell();
    }
    this.held = new Connection(
      { code: this.code, token: this.main.token, seat },
      {
        document: (doc) => {
          if (this.#endsHolding(doc)) return void this.main.refresh();
          this.#claimed = this.seats.length === 1;
          if (this.#claimed) this.#reconnect();
          this.passingTo = null;
          this.#show(doc);
        },
        status: (problem) => {
          if (!problem || this.passingTo === null) return;
          this.#putDown(seat);
          toast(problem.message);
        },
        gone: () => {},
      },
    );
  }

  /** @param {"public"} [seat] */
  #connect(seat) {
    const token = this.#token === undefined ? tokenFor(this.code) : this.#token;
    return new Connection(
      { code: this.code, token, seat },
      {
        document: (doc) => this.#receive(doc),
        status: (problem) => this.#setProblem(problem),
        wentBack: () => {
          this.restores += 1;
          this.held?.close();
          this.held = this.#public = this.passingTo = null;
        },
        gone: (error) => {
          forget(token);
          this.joining = false;
          if (this.leaving) return;
          if (error.code === "no_table") return this.#setProblem(error);
          if (this.#token) this.#token = null;
          if (this.television) return this.#reconnect("public");
          toast(t("page.seat_lost"));
          this.#reconnect();
        },
      },
    );
  }

  /** @param {"public"} [seat] */
  #reconnect(seat) {
    this.main.close();
    this.held?.close();
    this.held = this.#public = this.passingTo = null;
    this.main = this.#connect(seat);
  }

  /** @protected */
  followTicket() {
    const follows = !this.television && this.#token === undefined;
    if (follows && tokenFor(this.code) !== this.main.token) this.#reconnect();
  }

  /** @param {TableDoc} doc */
  #receive(doc) {
    if (this.television) return this.#televise(doc);
    this.#findReturning(doc);
    const seats = doc.you?.seats ?? [];
    const isHolding = this.passingTo === null && seats[0] === this.held?.seat;
    if (seats.length > 1) this.#claimed = false;
    else if (doc.status !== "playing" || isHolding) this.#claimed = true;
    // Whoever has lost their seat may still be holding the device, even after a reload.
    const unclaimed = seats.length === 1 && Boolean(doc.you?.shared) && !this.#claimed;
    const shared = (seats.length > 1 || unclaimed) && !handsAreOpen(doc);
    if (shared !== (this.main.seat === "public")) {
      this.#reconnect(shared ? "public" : undefined);
      // One with no hand in it need not wait, or a switch would flick back meanwhile.
      if (doc.seat === null || doc.status === "waiting") this.#show(doc);
    } else if (shared) this.#receivePublic(doc, unclaimed ? seats[0] : doc.to_move);
    else {
      if (doc.status !== "playing") this.passingTo = null;
      this.#show(doc);
    }
  }

  /** @param {TableDoc} doc */
  async #findReturning({ you, players, keeper }) {
    const seated = Object.values(you?.bakers ?? {});
    const others = keeper ? [] : deviceBakers().filter(({ id }) => !seated.includes(id));
    const ids = others.map(({ id }) => id).join();
    const about = JSON.stringify([ids, Boolean(you), players.map(({ id }) => id)]);
    if (about === this.#askedAbout) return;
    this.#askedAbout = about;
    if (!ids) {
      this.returning = [];
      return;
    }
    const found = await api(`api/tables/${this.code}/places?bakers=${ids}`).catch(() => null);
    if (about !== this.#askedAbout) return;
    if (!found) this.#askedAbout = "";
    this.returning = others.filter(({ id }) => found?.bakers.includes(id));
    this.tell();
  }

  /**
   * A host who is showing the television is still at the table. Nobody else's token is used.
   * @param {TableDoc} doc
   */
  #televise(doc) {
    if (doc.you && (!doc.you.host || doc.you.standing_in)) {
      this.#token = null;
      this.#reconnect("public");
    } else this.#show({ ...doc, you: null, tallies: null });
  }

  /**
   * @param {TableDoc} doc
   * @param {number | null} next Who should have the device, if they are on it.
   */
  #receivePublic(doc, next) {
    const seats = doc.you?.seats ?? [];
    if (this.#endsHolding(doc)) this.#putDown();
    const moved = doc.to_move !== this.#public?.to_move || doc.timeline !== this.#public?.timeline;
    this.#public = doc;
    if (this.held) return this.tell();
    if (next !== null && seats.includes(next)) this.passingTo = next;
    else if (moved || !seats.includes(this.passingTo ?? -1)) this.passingTo = null;
    this.#show(doc);
  }

  /** @param {TableDoc} doc */
  #endsHolding(doc) {
    const holder = this.held?.seat;
    if (typeof holder !== "number") return false;
    const seats = doc.you?.seats ?? [];
    const anotherIsToMove = doc.to_move !== holder && seats.includes(doc.to_move ?? -1);
    const dealtAgain = doc.timeline !== this.#public?.timeline || doc.status === "waiting";
    return anotherIsToMove || dealtAgain || !seats.includes(holder);
  }

  /**
   * Go back to the last public view, so that the move which follows it is seen to happen.
   * @param {number | null} next Who is to take the device.
   */
  #putDown(next = null) {
    this.held?.close();
    this.held = null;
    this.passingTo = next;
    this.#show(this.#public ?? this.doc);
  }

  /** @param {TableDoc} doc */
  #show(doc) {
    this.doc = doc;
    if (doc.you) this.joining = false;
    if (doc.you && this.#token === undefined) noteVisit(doc);
    this.tell();
  }

  /** @param {ApiError | null} problem */
  #setProblem(problem) {
    if (problem?.code === this.problem?.code) return;
    this.problem = problem;
    this.tell();
  }

  /** @protected */
  tell() {
    if (this.doc || this.problem) for (const listener of [...this.#listeners]) listener();
  }
}
