// Frenemy's part of the table document.

/** @import { BaseOption, Message, TableEvent } from "../lib/types.js" */

/** @typedef {Record<string, number>} Counts by ingredient */
/** @typedef {{name: string | null, picture: string | null}} Looks null where the id will do */
/** @typedef {Looks & {name: string, type: string, needs: Counts, points: number}} Cake */
/** @typedef {Looks & {goal: string, of: string, count: number, objective: Message}} Animal */
/**
 * @typedef {BaseOption & {ingredient: string, count: number, cake: string, helper: number}} Option
 */

/**
 * @typedef {object} Bake
 * @property {string} cake
 * @property {number} baker
 * @property {Counts} needed
 * @property {Counts} missing the same, less what the baker holds if you are the baker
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
 * @property {Record<string, Looks>} ingredient_info
 * @property {Record<string, Animal>} animal_info
 * @property {Record<string, Counts>} missing what you lack for each cake on show
 * @property {boolean} cake_type_counts
 * @property {number} market_size
 * @property {number} cakes_shown
 * @property {number} cakes_left
 * @property {string | null} animal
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
