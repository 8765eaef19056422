/**
 * This device's place at a table: what it shows, and what it may ask of the server.
 *
 * A device with several seats follows the public view, and opens a seat's own view only once that
 * player has said that they are holding it. So no hand can be drawn too early.
 */

import { toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { Connection } from "./connection.js";
import { forget, onTicketsChanged, remember, tokenFor } from "./my-tables.js";

/** @import { ApiError } from "../lib/api.js" */
/** @import { Params, TableDoc } from "../lib/types.js" */

const MOVE_ATTEMPTS = 3;
const MOVE_PATIENCE_MS = 4000;
const MOVE_RETRY_MS = 700;

export class Table {
  /** @type {TableDoc} What is on show. Listeners are called only once there is one, or a problem. */
  doc = /** @type {any} */ (null);
  /** @type {ApiError | null} Why the table cannot be reached, while it cannot. */
  problem = null;
  /** @type {number | null} On a shared device, who is being asked to take it. */
  passingTo = null;

  #listeners = /** @type {Set<() => void>} */ (new Set());
  /** @type {Connection} */
  #main;
  /** @type {Connection | null} The view of whoever holds a shared device. */
  #held = null;
  /** @type {TableDoc | null} */
  #public = null;
  /** @type {Promise<void> | null} */
  #moving = null;
  #leaving = false;
  #stopWatchingTickets = onTicketsChanged(() => this.#followTicket());

  /**
   * @param {string} code
   * @param {boolean} television Show only what is public, whoever's device this is.
   */
  constructor(code, television) {
    this.code = code;
    this.television = television;
    this.#main = this.#connect();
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
    this.#main.close();
    this.#held?.close();
  }

  get seats() {
    return this.doc.you?.seats ?? [];
  }

  get isHost() {
    return this.doc.you?.host ?? false;
  }

  /**
   * @param {string} path Under this table.
   * @param {Params} [body]
   */
  post(path, body = {}) {
    return (this.#held ?? this.#main).post(path, body);
  }

  /**
   * Like `post`, but a refusal is shown to the reader and gives null.
   * @param {string} path
   * @param {Params} [body]
   */
  async act(path, body) {
    try {
      return await this.post(path, body);
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
      this.#tell();
      return null;
    }
  }

  /**
   * Sending a move again is safe: its version lets the server play it only once.
   * @param {string} move
   * @param {Params} [extra]
   */
  play(move, extra) {
    const { version, seat } = this.doc;
    const sending = this.#moving ?? this.#send({ version, seat, move, ...extra });
    this.#moving = sending;
    return sending.finally(() => {
      if (this.#moving === sending) this.#moving = null;
    });
  }

  /**
   * Take a seat, or one more on this device.
   * @param {{name: string, seat?: number, retry: string}} body
   */
  async join(body) {
    const path = `api/tables/${this.code}/seats`;
    const { token } = await api(path, { body, token: this.#main.token });
    if (token) remember({ code: this.code, token });
    this.#followTicket();
    this.#main.refresh();
  }

  async leave() {
    const { token } = this.#main;
    this.#leaving = true;
    this.#leaving = Boolean(await this.act("leave"));
    if (!this.#leaving) return;
    forget(token);
    location.hash = "#/";
  }

  /** @param {number} seat Hide the cards, and ask this player to take the device. */
  passTo(seat) {
    this.#putDown();
    this.passingTo = seat;
    this.#tell();
  }

  /** The player in `passingTo` has the device: fetch their view. */
  pickUp() {
    const seat = this.passingTo;
    if (seat === null || this.#held) return;
    this.#held = new Connection(
      { code: this.code, token: this.#main.token, seat },
      {
        document: (doc) => {
          if (this.#endsHolding(doc)) return void this.#main.refresh();
          this.passingTo = null;
          this.#show(doc);
        },
        status: () => {},
        gone: () => {},
      },
    );
  }

  /** @param {"public"} [seat] */
  #connect(seat) {
    const token = this.television ? null : tokenFor(this.code);
    return new Connection(
      { code: this.code, token, seat },
      {
        document: (doc) => this.#receive(doc),
        status: (problem) => this.#setProblem(problem),
        gone: (error) => {
          forget(token);
          if (this.#leaving) return;
          if (error.code === "no_table") return this.#setProblem(error);
          toast(t("page.seat_lost"));
          this.#reconnect();
        },
      },
    );
  }

  /** @param {"public"} [seat] */
  #reconnect(seat) {
    this.#main.close();
    this.#held?.close();
    this.#held = this.#public = this.passingTo = null;
    this.#main = this.#connect(seat);
  }

  #followTicket() {
    if (!this.television && tokenFor(this.code) !== this.#main.token) this.#reconnect();
  }

  /** @param {TableDoc} doc */
  #receive(doc) {
    const shared = (doc.you?.seats.length ?? 0) > 1;
    if (shared !== (this.#main.seat === "public")) this.#reconnect(shared ? "public" : undefined);
    else if (shared) this.#receivePublic(doc);
    else this.#show(doc);
  }

  /** @param {TableDoc} doc */
  #receivePublic(doc) {
    const seats = doc.you?.seats ?? [];
    if (this.#endsHolding(doc)) this.#putDown();
    const moved = doc.to_move !== this.#public?.to_move || doc.timeline !== this.#public?.timeline;
    this.#public = doc;
    if (this.#held) return;
    if (doc.to_move !== null && seats.includes(doc.to_move)) this.passingTo = doc.to_move;
    else if (moved || !seats.includes(this.passingTo ?? -1)) this.passingTo = null;
    this.#show(doc);
  }

  /** @param {TableDoc} doc */
  #endsHolding(doc) {
    const holder = this.#held?.seat;
    if (typeof holder !== "number") return false;
    const seats = doc.you?.seats ?? [];
    const anotherIsToMove = doc.to_move !== holder && seats.includes(doc.to_move ?? -1);
    const dealtAgain = doc.timeline !== this.#public?.timeline || doc.status === "waiting";
    return anotherIsToMove || dealtAgain || !seats.includes(holder);
  }

  /** Go back to the last public view, so that the move which follows it is seen to happen. */
  #putDown() {
    this.#held?.close();
    this.#held = this.passingTo = null;
    if (this.#public) this.#show(this.#public);
  }

  /** @param {Params} body */
  async #send(body) {
    const connection = this.#held ?? this.#main;
    const before = this.doc.view.move_count;
    for (let attempt = 1; this.doc.view?.move_count === before; attempt++) {
      try {
        await connection.post("moves", body, MOVE_PATIENCE_MS);
        return;
      } catch (caught) {
        const error = /** @type {ApiError} */ (caught);
        if (error.code === "stale_version") return connection.accept(error.body.table);
        if (error.code !== "unreachable" || attempt === MOVE_ATTEMPTS) throw error;
        await new Promise((resolve) => setTimeout(resolve, MOVE_RETRY_MS));
      }
    }
  }

  /** @param {TableDoc} doc */
  #show(doc) {
    // The next move need not wait for the answer to the last one, which may be lost.
    if (doc.view?.move_count !== this.doc?.view?.move_count) this.#moving = null;
    this.doc = doc;
    this.#tell();
  }

  /** @param {ApiError | null} problem */
  #setProblem(problem) {
    if (problem?.code === this.problem?.code) return;
    this.problem = problem;
    this.#tell();
  }

  #tell() {
    if (this.doc || this.problem) for (const listener of [...this.#listeners]) listener();
  }
}
