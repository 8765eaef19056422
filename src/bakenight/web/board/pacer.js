// When moves come faster than a device can draw them, only the newest table is drawn.

/** @import { TableDoc, TableEvent } from "../lib/types.js" */

const LEAST_REST_MS = 40;
const MOST_REST_MS = 400;
/** Painting costs a few times what the script that asked for it did. */
const REST_PER_WORK = 3;

export class Pacer {
  /** @type {{doc: TableDoc, events: TableEvent[]} | null} */
  #waiting = null;
  #resting = 0;
  #show;

  /** @param {(doc: TableDoc, events: TableEvent[]) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {TableDoc} doc @param {TableEvent[]} events */
  offer(doc, events) {
    this.#waiting = { doc, events: [...(this.#waiting?.events ?? []), ...events] };
    if (!this.#resting) this.flush();
  }

  /** Shows whatever is waiting, now. */
  flush() {
    if (!this.#waiting) return;
    const { doc, events } = this.#waiting;
    this.stop();
    const start = performance.now();
    this.#show(doc, events);
    const rest = LEAST_REST_MS + REST_PER_WORK * (performance.now() - start);
    const wake = () => {
      this.#resting = 0;
      this.flush();
    };
    this.#resting = setTimeout(wake, Math.min(rest, MOST_REST_MS));
  }

  stop() {
    clearTimeout(this.#resting);
    this.#resting = 0;
    this.#waiting = null;
  }
}
