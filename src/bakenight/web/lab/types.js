/** @import { Child } from "../lib/dom.js" */
/** @import { Message, Params } from "../lib/types.js" */

/** @typedef {{key: string, text: string}} Problem `key` is dotted, as in the edition's file. */

/**
 * The server's word on an edition. With problems, it has nothing else.
 * @typedef {object} Checked
 * @property {Problem[]} problems
 * @property {Params} edition
 * @property {number[]} players
 * @property {Problem[]} cautions
 * @property {Message[]} differences
 * @property {string} toml
 * @property {string} csv
 */

/** @typedef {{value: number, low: number, high: number}} Estimate */

/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {Message} label
 * @property {boolean} is_share
 * @property {boolean} is_main
 * @property {Estimate | null} a
 * @property {Estimate | null} b
 * @property {number} change 1 for higher, -1 for lower, 0 for no detectable difference.
 */

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {"queued" | "running" | "done" | "cancelled"} status
 * @property {number} games
 * @property {number} planned
 * @property {number} seconds_per_move
 * @property {number} move_cap
 * @property {Figure[]} figures
 */

/** @typedef {(form: import("./form.js").Form) => Child} Fields What a game's lab-form.js exports. */

export {};
