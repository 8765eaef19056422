// What the kit and a game's folder promise each other.

/**
 * @import { Child, Sketch } from "../lib/dom.js"
 * @import { BaseOption, Message, Params, TableDoc, TableEvent } from "../lib/types.js"
 * @import { Effects } from "./effects.js"
 * @import { Feeling, Stirs } from "./feelings.js"
 */

/**
 * What the player has done since the last move, none of which the server knows.
 * @typedef {object} Gesture
 * @property {string | null} picked the id of the selected card or button
 * @property {string | null} hint the move to point at
 * @property {string} advice the hint in words, if it has any
 * @property {string} error why the last move was refused
 * @property {boolean} busy a move is on its way
 * @property {string | null} word the silly ingredient, once the player has changed it
 * @property {Sum | null} sum
 */

/**
 * A sum that the player is working out before its card lands.
 * @typedef {object} Sum
 * @property {string} move
 * @property {string} typed
 * @property {string | null} missed the last wrong answer
 * @property {Message[] | null} working
 * @property {number | null} result
 */

/**
 * All that a game's drawing code may see and do.
 * @template [View=any]
 * @template [Option=any]
 * @typedef {object} Table
 * @property {TableDoc} doc
 * @property {View} view
 * @property {Option[]} options
 * @property {boolean} myMove
 * @property {Gesture} gesture
 * @property {string[]} names
 * @property {Map<number, Feeling>} feelings by seat
 * @property {(key: string, params?: Params) => string} t
 * @property {(change: Partial<Gesture>) => void} change
 * @property {(error: unknown) => void} fail says why a request came to nothing
 * @property {(id: string, option?: BaseOption) => void} tap selects `id`, or plays it if selected
 * @property {(move: string, extra?: Params) => Promise<void>} play
 * @property {(path: string, body: Params) => Promise<any>} request
 * @property {() => void} focusHome
 * @property {(text: string) => void} cheer
 * @property {(seat: number, said: Child) => void} speak
 * @property {(spot: string, words: string) => void} poke answers a tap on something that is no move
 */

/**
 * What the tray says and offers. An `open` prompt belongs to a selection and can be closed.
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} [text]
 * @property {string} [spoken] in place of the title and text, where those would not do aloud
 * @property {Child[]} [rows] controls, a row each
 * @property {number} [seat] whose face goes with it
 * @property {boolean} [open]
 * @property {boolean} [refused]
 * @property {boolean} [tall] it needs the hand's room too
 */

/**
 * @typedef {object} Scene
 * @property {Effects} effects which the next move clears
 * @property {Effects} moments which play on through the next move, until the player taps
 * @property {Table} table
 * @property {TableEvent} event
 * @property {TableEvent[]} events all those of this update
 * @property {number} at
 * @property {number} ms
 */

/**
 * @typedef {object} Cue
 * @property {number} ms
 * @property {(params: Params, scene: Scene) => void} run
 * @property {number} [felt] how far through it the players react, from 0 to 1
 */

/**
 * What a seat is saying: of its move, as a bot's remark, or as a reaction that its player sent.
 * @typedef {{id: number, face: Child, kind: "move" | "remark" | "reaction"}} Speech
 */

/**
 * A `secret` tip is about a card that the others have not seen.
 * @typedef {{id: string, picture: string, title: string, text: string, secret?: boolean}} Tip
 */

/**
 * The end, as steps that each reveal some parts of some scores.
 * @typedef {{step: number, points: number, label: string, face: Child[]}} ScorePart
 * @typedef {{title: string, picture: string, feeling?: Feeling}} Step
 * @typedef {object} Reveal
 * @property {Step[]} steps
 * @property {ScorePart[][]} parts
 * @property {string} title
 * @property {Child} [after]
 * @property {{verdict: string, picture: Child}} [team] where all win or none does
 */

/**
 * A game's whole look.
 * @typedef {object} Skin
 * @property {string} name its class in the style sheets
 * @property {(table: Table, seat: number) => {face: Child[], label: string}} seat
 * @property {(view: any, params: Params) => Params} [named] adds the edition's own names to a message
 * @property {(table: Table) => Sketch} stage
 * @property {(table: Table) => Sketch} hand
 * @property {(table: Table) => Prompt} prompt
 * @property {(table: Table) => Tip[]} tips for all that is in sight
 * @property {Record<string, Cue | undefined>} cues
 * @property {Stirs} stirs
 * @property {(table: Table) => string[]} describe
 * @property {(table: Table) => Reveal} reveal
 * @property {(table: Table, option: any) => void} [commit] if a move is not enough to play it
 */

export {};
