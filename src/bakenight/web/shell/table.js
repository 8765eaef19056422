/** What this device may ask of a table. */

import { withKey } from "../bakers/device.js";
import { toast } from "../lib/announce.js";
import { api, gameInfo } from "../lib/api.js";
import { absence } from "../lib/players.js";
import { editionSavedAgain, forget, noteEdition, remember } from "./my-tables.js";
import { Place } from "./place.js";

/** @import { Baker } from "../bakers/device.js" */
/** @import { ApiError } from "../lib/api.js" */
/** @import { Params, Player, TableSettings } from "../lib/types.js" */

const ATTEMPTS = 3;
const PATIENCE_MS = 5000;
const RETRY_MS = 700;

export class Table extends Place {
  /** @type {{after: string, sent: Promise<void>} | null} */
  #moving = null;
  /** @type {Partial<TableSettings>[]} */
  #unsaved = [];
  #saving = Promise.resolve();

  /** Whether this device may deal and finish. */
  get runsGame() {
    return this.isHost || Boolean(this.doc.you?.host && this.doc.you.host_left);
  }

  /** False for a stand-in who may only keep the game moving. */
  get isHost() {
    return Boolean(this.doc.you?.host && !this.doc.you.limited);
  }

  /** @param {Player} player Whether this device may put a bot in their place. */
  mayReplace(player) {
    const stalls = this.doc.status !== "waiting" && absence(player) !== null;
    return player.kind !== "bot" && (this.isHost || Boolean(this.doc.you?.host && stalls));
  }

  /** @returns {TableSettings & {game?: string}} With any changes that are still on their way to the server. */
  get settings() {
    return Object.assign({}, this.doc.settings, ...this.#unsaved);
  }

  /**
   * Changes are sent in order, so that quick taps all count.
   * @param {Params} change
   */
  changeSettings(change) {
    this.#unsaved.push(change);
    this.tell();
    this.#saving = this.#saving.then(async () => {
      noteEdition(this.code, change.edition);
      await this.act("settings", change);
      this.#unsaved.shift();
      this.tell();
    });
  }

  /** In the lobby, bring in the edition if it has been saved again. */
  renewEdition() {
    this.#saving = this.#saving.then(async () => void (await this.#hasLatestEdition()));
  }

  async #hasLatestEdition() {
    const edition = this.isHost && this.doc.status === "waiting" && editionSavedAgain(this.doc);
    if (!edition) return true;
    const players = gameInfo(this.doc.game).max_players;
    const taken = await this.act("settings", { edition, players });
    if (taken) noteEdition(this.code, edition);
    return Boolean(taken);
  }

  /**
   * Move the table on from its present status, once every change of settings has arrived. A
   * second tap does nothing.
   * @param {"start" | "rematch"} path
   * @param {Params} [body]
   */
  advance(path, body) {
    const { status } = this.doc;
    this.#saving = this.#saving.then(async () => {
      if (this.doc.status === status && (await this.#hasLatestEdition()))
        await this.act(path, body);
    });
    return this.#saving;
  }

  /**
   * @param {string} path Under this table.
   * @param {Params} [body]
   */
  post(path, body = {}) {
    return (this.held ?? this.main).post(path, body);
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
      this.tell();
      return null;
    }
  }

  /**
   * `act` on a player's seat, unless someone else has taken it meanwhile.
   * @param {Player} player
   * @param {string} action
   * @param {Params} [body]
   */
  actOn({ seat, id }, action, body) {
    return this.act(`seats/${seat}/${action}`, { ...body, player: id });
  }

  /** Whether a bot is to move, and this device may ask it to be quick. */
  get mayHurry() {
    const { players, to_move, paused, settings } = this.doc;
    const waits = to_move !== null && players[to_move].kind === "bot" && !paused;
    return waits && this.seats.length > 0 && settings.pace !== "instant";
  }

  hurry() {
    if (this.mayHurry) this.main.post("hurry", {}).catch(() => {});
  }

  /**
   * Sending a move again is safe: its version lets the server play it only once.
   * @param {string} move
   * @param {Params} [extra]
   */
  play(move, extra) {
    const { version, timeline, view } = this.doc;
    // Unless the move names its seat, the answer shows the hand of whoever is next on this device.
    const seat = this.held?.seat;
    // The next move need not wait for the answer to the last one, which may be lost.
    const after = `${this.restores} ${timeline} ${view.move_count}`;
    if (this.#moving?.after !== after) {
      this.#moving = { after, sent: this.#send({ version, seat, move, ...extra }) };
    }
    const moving = this.#moving;
    return moving.sent.finally(() => {
      if (this.#moving === moving) this.#moving = null;
    });
  }

  /**
   * Take a seat, or one more on this device.
   * @param {Baker} baker
   * @param {{seat?: number, retry?: string}} [how]
   */
  async join(baker, how) {
    const body = { ...how, baker: baker.token };
    const held = this.main.token;
    const ask = () =>
      api(`api/tables/${this.code}/seats`, { body, token: held, patience: PATIENCE_MS });
    this.joining = !held;
    try {
      const { token } = await withKey(baker, held ? ask() : persist(ask));
      remember({ code: this.code, token: held ?? token });
    } catch (error) {
      this.joining = false;
      this.tell();
      throw error;
    }
    this.followTicket();
    this.main.refresh();
  }

  async leave() {
    const { token } = this.main;
    this.leaving = true;
    this.leaving = Boolean(await this.act("leave"));
    if (!this.leaving) return;
    forget(token);
    location.hash = "#/";
  }

  /** @param {Params} body */
  async #send(body) {
    const connection = this.held ?? this.main;
    const before = this.doc.view.move_count;
    const landed = () => this.doc.view?.move_count !== before;
    try {
      await persist(async () => landed() || connection.post("moves", body, PATIENCE_MS));
    } catch (caught) {
      const error = /** @type {ApiError} */ (caught);
      if (error.code !== "stale_version") throw error;
      connection.accept(error.body.table);
      if (error.body.table.version < body.version) connection.refresh();
    }
  }
}

/**
 * Try a request again while no answer comes. Only for one that the server applies at most once.
 * @template T
 * @param {() => Promise<T>} request
 */
async function persist(request) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      const unanswered = /** @type {ApiError} */ (error).code === "unreachable";
      if (!unanswered || attempt === ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
