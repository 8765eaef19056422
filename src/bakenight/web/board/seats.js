// The players, in the order of play.

import { art, h } from "../lib/dom.js";
import { absence } from "../lib/players.js";
import { portrait } from "./portraits.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Skin, Speech, Table } from "./types.js"
 */

/** @param {Table} table @param {number} seat */
export function absenceOf({ doc }, seat) {
  return doc.lineup ? null : absence(doc.players[seat]);
}

/** A seat in sentences. @param {Table} table @param {Skin} skin @param {number} seat */
export function describeSeat(table, skin, seat) {
  const { t, view } = table;
  const absent = absenceOf(table, seat);
  return [
    t("board.seat.cards", { seat, count: view.hand_sizes[seat] }),
    skin.seat(table, seat).label,
    view.helped.includes(seat) && t("board.helped.said", { seat }),
    absent && t(`board.seat.${absent}`, { seat }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Table} table
 * @param {Skin} skin
 * @param {Map<number, Speech>} speeches
 */
export function seats(table, skin, speeches) {
  const { t, view, doc } = table;
  /** @param {string} name @param {number} seat */
  const place = (name, seat) => {
    const moving = view.to_move === seat;
    const away = absenceOf(table, seat);
    const speech = speeches.get(seat);
    const alone = seat === doc.seat && doc.you?.seats.length === 1;
    const label = alone ? t("board.you") : name;
    return h(
      "li.place",
      {
        key: seat,
        class: [moving && "moving", away && "gone", seat === doc.seat && "mine"],
        "aria-current": moving || null,
        "data-seat": seat,
        style: { "--tint": `var(--seat-${seat % 6})`, "--letters": label.length },
      },
      h("span.sr-only", {}, describeSeat(table, skin, seat)),
      h(
        ".place-face",
        { "aria-hidden": true },
        portrait(table, seat, { "data-spot": `seat-${seat}`, feeling: table.feelings.get(seat) }),
        view.helped.includes(seat) && art("common/helping-hand", { class: "helping-hand" }),
        h("bdi.place-name", {}, label),
        h("span.place-cards", { "data-spot": `cards-${seat}` }, view.hand_sizes[seat]),
        h("span.place-extra", { "data-spot": `pile-${seat}` }, skin.seat(table, seat).face),
        away && h("span.place-away", {}, t(`board.${away}`)),
        speech && h("span.speech", { key: `speech-${speech.id}` }, speech.face),
      ),
    );
  };
  const props = { "aria-label": t("board.players"), "data-count": table.names.length };
  return h("ol.places", props, table.names.map(place));
}
