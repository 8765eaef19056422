// Frenemy's part of the table document.

/** @import { BaseOption, TableEvent } from "../lib/types.js" */

/** @typedef {Record<string, number>} Counts by ingredient */
/** @typedef {{name: string, type: string, needs: Counts}} Cake */
/**
 * @typedef {BaseOption & {ingredient: string, count: number, cake: string, helper: number}} Option
 */

/**
 * @typedef {object} Bake
 * @property {string} cake
 * @property {number} baker
 * @property {Counts} needed
 * @property {{seat: number, ingredient: string, count: number}[]} gifts
 * @property {number[]} asked
 * @property {number[]} refused
 * @property {{helper: number, ingredient: string} | null} question
 */

/**
 * @typedef {object} View
 * @property {number | null} to_move
 * @property {string[]} hand
 * @property {number[]} hand_sizes
 * @property {number} deck_size
 * @property {string[]} market
 * @property {string[]} cakes
 * @property {Record<string, Cake>} cake_info
 * @property {number} cakes_left
 * @property {string | null} animal
 * @property {number} objective_points
 * @property {Counts} pile
 * @property {string[]} baked
 * @property {number} score
 * @property {boolean} must_collect
 * @property {number} max_helpers
 * @property {Bake | null} bake
 * @property {TableEvent[]} events
 */

/**
 * @typedef {object} Result
 * @property {string} animal
 * @property {string[]} cakes
 * @property {number} cake_points
 * @property {Counts} pile
 * @property {number} help_points
 * @property {boolean} objective_met
 * @property {number} objective_points
 */

/** @typedef {import("../board/types.js").Table<View, Option>} Table */

export {};
