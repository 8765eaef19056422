/** The shapes that the server sends (see docs/http.md) and that a game's board provides. */

/** @typedef {Record<string, any>} Params */
/** @typedef {{key: string, params?: Params}} Message */
/** @typedef {{n: number, move: number, kind: string, key: string, params: Params}} TableEvent */
/** @typedef {Record<string, {text: string, key: string | null}>} Says */
/** @typedef {"show" | "hide" | "type"} MathsMode */

/**
 * Who is reading a message. `seat` turns "Ana baked" into "You baked".
 * @typedef {{names?: string[], seat?: number | null, says?: Says}} Reader
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {number} id
 * @property {"person" | "bot" | "open"} kind
 * @property {string} name
 * @property {string | null} level
 * @property {boolean} host
 * @property {boolean} away
 * @property {boolean} left
 * @property {number} wins
 * @property {MathsMode | null} maths
 */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {boolean} host
 * @property {boolean} standing_in
 * @property {boolean} limited
 * @property {boolean} shared
 * @property {boolean} can_take_back
 */

/**
 * @typedef {object} TableSettings
 * @property {string} [game] Only in a change.
 * @property {number} first
 * @property {string | null} edition
 * @property {string} edition_name
 * @property {string[]} presets
 * @property {Record<string, boolean | number>} options
 * @property {string} bots
 * @property {string} pace
 * @property {boolean} hints
 * @property {MathsMode} maths
 * @property {boolean} maths_locked
 * @property {boolean} suggested_words_only
 */

/** @typedef {{move: string | null, action: string, refusal: Message | null}} BaseOption */
/** @typedef {{before: number, value: number, result: number, tries: number, correct: boolean}} Sum */

/**
 * The table document. A board may narrow `View` and `Option` to its own game's.
 * @template [View=any]
 * @template [Option=any]
 * @typedef {object} TableDoc
 * @property {string} code
 * @property {string} game
 * @property {"waiting" | "playing" | "over"} status
 * @property {number} version
 * @property {number} round
 * @property {number} timeline
 * @property {number | null} seat
 * @property {You | null} you
 * @property {Player[]} players
 * @property {Pick<Player, "seat" | "id" | "kind" | "name">[] | null} lineup
 * @property {string | null} keeper
 * @property {boolean} paused
 * @property {TableSettings} settings
 * @property {Message[]} differences
 * @property {(Message & {n: number})[]} notices
 * @property {{seat: number, reaction: string} | null} reaction
 * @property {number | null} to_move
 * @property {View} view Null in the lobby.
 * @property {string[]} legal
 * @property {(BaseOption & Option)[]} options
 * @property {Says} says
 * @property {number} words
 * @property {MathsMode | null} maths
 * @property {boolean} practice
 * @property {number[] | null} scores
 * @property {number[] | null} winners
 * @property {any[] | null} results
 * @property {boolean} finished_early
 * @property {Record<string, Record<string, Sum[]>> | null} tallies
 */

/**
 * @typedef {object} GameInfo
 * @property {string} id
 * @property {number} min_players
 * @property {number} max_players
 * @property {{id: string, name: string}[]} editions
 * @property {{edition: string, players: number[]}[]} suggested
 * @property {string[]} presets
 * @property {{key: string, default: boolean | number}[]} options
 * @property {number} words
 * @property {boolean} maths
 */

/**
 * @typedef {object} Menu
 * @property {GameInfo[]} games
 * @property {string[]} bots
 * @property {string[]} paces
 * @property {MathsMode[]} maths
 * @property {string[]} reactions
 * @property {string[]} languages
 * @property {string[]} offers What this home can do beyond its tables: see needs-server.js.
 * @property {string} [server_help] Where a static site sends those who want a server.
 * @property {{name: number, say: number}} limits
 */

/**
 * What a board may ask of the page. Both promises reject with an Error in the reader's words.
 * @typedef {object} BoardContext
 * @property {(move: string, extra?: Params) => Promise<unknown>} play
 * @property {(path: string, body: Params) => Promise<any>} request A POST under this table.
 * @property {() => string[]} names
 * @property {HTMLElement} endActions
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
