// Pie Splat's part of the table document.

/** @import { BaseOption } from "../lib/types.js" */

/** @typedef {"add" | "subtract" | "multiply" | "divide"} Op */

/**
 * @typedef {BaseOption & {
 *   card: string, op: Op, value: number, before: number, result: number | null,
 *   bakes: boolean | null, needs_answer?: boolean, takes_word?: boolean,
 *   victim: number, pie: number,
 * }} Option
 */

/**
 * @typedef {object} View
 * @property {number | null} to_move
 * @property {number} move_count
 * @property {string[]} hand
 * @property {number} deck_size
 * @property {number} discard_size
 * @property {number} bowl
 * @property {number} bowl_limit
 * @property {{card: string, seat: number, op: Op, value: number}[]} bowl_cards
 * @property {number | null} pie
 * @property {number | null} pie_points
 * @property {Record<string, {name: string | null, picture: string | null, choices: string[]} | undefined>} card_info
 * @property {number} pies_left
 * @property {number[][]} stashes
 * @property {number[]} scores
 * @property {number} double
 * @property {number[] | null} bake_off
 * @property {number | null} turns_until_stale
 * @property {import("../lib/types.js").TableEvent[]} events
 */

/** @typedef {import("../board/types.js").Table<View, Option>} Table */

export {};
