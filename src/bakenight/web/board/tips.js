// The first sight of a trick or an animal explains it, once on each device.

import { load, save } from "../lib/storage.js";

/** @import { Tip } from "./types.js" */

/** @returns {string[]} */
const seen = () => load("tips", []);

export class Tips {
  /** @type {Tip[]} */
  waiting = [];

  /** The one to show. */
  get current() {
    return this.waiting.at(0);
  }

  /** @param {Tip[]} inSight the most urgent first */
  offer(inSight) {
    const known = seen();
    this.waiting = inSight.filter((tip) => !known.includes(tip.id));
  }

  dismiss() {
    if (!this.current) return;
    save("tips", [...seen(), this.current.id]);
    this.offer(this.waiting);
  }
}
