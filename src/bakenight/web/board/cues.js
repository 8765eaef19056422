// Lays the events of one update end to end on a clock, and squeezes them to fit a short time.

/**
 * @import { TableEvent } from "../lib/types.js"
 * @import { Cue, Table } from "./types.js"
 */

const LONGEST_MS = 1700;
/** After a reconnect, older moves are told in the log and not acted out. */
const MOVES_SHOWN = 3;

/**
 * @param {TableEvent[]} events
 * @param {Record<string, Cue | undefined>} cues by the kind of event
 * @param {import("./effects.js").Effects} effects
 * @param {Table} table
 * @returns {number} how many milliseconds the show lasts
 */
export function actOut(events, cues, effects, table) {
  const lastMove = events.at(-1)?.move ?? 0;
  const shown = events.flatMap((event) => {
    const cue = cues[event.kind];
    return cue && event.move > lastMove - MOVES_SHOWN ? [{ event, cue }] : [];
  });
  const natural = shown.reduce((sum, { cue }) => sum + cue.ms, 0);
  const squeeze = Math.min(1, LONGEST_MS / (natural || 1));
  let at = 0;
  for (const { event, cue } of shown) {
    const ms = cue.ms * squeeze;
    cue.run(event.params, { effects, table, event, events, at, ms });
    at += ms;
  }
  return at;
}
