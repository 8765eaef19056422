/** Which of a document's events have not been met before. */

/** @import { TableDoc, TableEvent } from "../lib/types.js" */

export class EventCursor {
  /** @type {number | null} */
  #timeline = null;
  #last = -1;

  /**
   * The past is not news: a reload or a take-back brings no events, while a fresh deal does.
   * @param {TableDoc} doc
   * @returns {TableEvent[]}
   */
  advance(doc) {
    if (!doc.view) return [];
    /** @type {TableEvent[]} */
    const events = doc.view.events;
    const newest = events.at(-1)?.n ?? -1;
    if (doc.timeline !== this.#timeline) {
      this.#timeline = doc.timeline;
      this.#last = doc.view.move_count === 0 && !doc.practice ? -1 : newest;
    }
    const fresh = events.filter((event) => event.n > this.#last);
    this.#last = Math.max(this.#last, newest);
    return fresh;
  }
}
