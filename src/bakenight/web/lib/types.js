/** What a board and a screen provide, and the page's names for some of wire.d.ts. */

/** @import * as wire from "./wire.js" */

/** @typedef {Record<string, any>} Params */
/** @typedef {Pick<wire.Message, "key"> & Partial<wire.Message>} Message */
/** @typedef {wire.Event} TableEvent */
/** @typedef {wire.SeatedPlayer} Player */
/** @typedef {wire.TableSettings} TableSettings */
/** @typedef {wire.TableSettings["maths"]} MathsMode */
/** @typedef {wire.AnyOption} BaseOption */
/** @typedef {wire.TalliedSum} Sum */
/** @typedef {wire.GameInfo} GameInfo */
/** @typedef {wire.TableDocument["says"]} Says */
/** @typedef {wire.Menu} Menu */

/**
 * Who is reading a message. `seat` turns "Ana baked" into "You baked".
 * @typedef {{names?: string[], seat?: number | null, says?: Says}} Reader
 */

/**
 * The table document, which a board may narrow to its own game's `View` and `Option`.
 * @template [View=any]
 * @template [Option=any]
 * @typedef {Omit<wire.TableDocument, "view" | "options">
 *   & {view: View, options: (BaseOption & Option)[]}} TableDoc
 */

/**
 * What a board may ask of the page. Both promises reject with an Error in the reader's words.
 * @typedef {object} BoardContext
 * @property {(move: string, extra?: Params) => Promise<unknown>} play
 * @property {(path: string, body: Params) => Promise<any>} request A POST under this table.
 * @property {() => string[]} names
 * @property {import("./dom.js").Child} [endActions]
 * @property {boolean} [coached] A coach explains the cards, so the board does not.
 */

/**
 * A board is destroyed and made again when the seat, the timeline or the language changes, and its
 * first `update` brings no events unless the deal has only just happened.
 * @typedef {object} Board
 * @property {(doc: TableDoc, newEvents: TableEvent[]) => void} update
 * @property {() => string} describe
 * @property {(move: string, advice?: string) => void} suggest
 * @property {(seat: number, reaction: string) => void} react
 * @property {() => void} destroy
 */

/** @typedef {(root: HTMLElement, ctx: BoardContext) => Board} CreateBoard */

/**
 * A screen's module exports this as `show`. It fills `root`, given the path after its own name
 * (["ABCDE"] for #/review/ABCDE), and may return a function that cleans up on leaving.
 * @typedef {(root: HTMLElement, path: string[]) => Promise<Leave | void> | Leave | void} Show
 * @typedef {() => void} Leave
 */

export {};
