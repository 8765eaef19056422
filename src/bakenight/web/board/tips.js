// The first sight of a trick or an animal explains it, once on each device.

import { announce } from "../lib/announce.js";
import { load, save } from "../lib/storage.js";

/** @import { Tip } from "./types.js" */

/** @returns {string[]} */
const seen = () => load("tips", []);

export class Tips {
  /** @type {Tip[]} */
  waiting = [];
  /** @type {Set<string>} */
  #told = new Set();
  /** @type {Set<string>} */
  displayed = new Set();

  /** The one to show. */
  get current() {
    return this.waiting.at(0);
  }

  /** @param {Tip[]} inSight the most urgent first */
  offer(inSight) {
    const known = seen();
    this.waiting = inSight.filter((tip) => !known.includes(tip.id));
    const tip = this.current;
    if (!tip || this.#told.has(tip.id)) return;
    this.#told.add(tip.id);
    announce(`${tip.title} ${tip.text}`);
  }

  /** Making a move puts away the tip that was on show. */
  playedPast() {
    if (this.current && this.displayed.has(this.current.id)) this.#remember();
  }

  #remember() {
    if (this.current) save("tips", [...seen(), this.current.id]);
  }

  gotIt() {
    this.#remember();
    this.offer(this.waiting);
  }
}
