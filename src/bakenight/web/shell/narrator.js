/** Everything said about a table beside its picture: announcements, notes, the cue, the title. */

import { announce, toast } from "../lib/announce.js";
import { eventText, message, t } from "../lib/i18n.js";
import { readerOf } from "../lib/players.js";
import { playSound } from "../lib/sound.js";
import { setTitle } from "./bar.js";
import { EventCursor } from "./event-cursor.js";

/** @import { TableDoc } from "../lib/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @returns {() => void} Call after every change.
 */
export function createNarrator(table) {
  const cursor = new EventCursor();
  /** @type {TableDoc | null} */
  let last = null;
  let lastTurn = "";
  let lastProblem = "";

  return () => {
    const { doc, problem } = table;
    const reader = readerOf(doc);
    const title = t(`game.${doc.game}`);
    const ourTurn = doc.to_move !== null && table.seats.includes(doc.to_move);
    setTitle(ourTurn ? t("page.tab.your_turn", { title }) : title);

    if ((problem?.code ?? "") !== lastProblem) {
      if (problem && problem.code !== "unreachable") toast(problem.message);
      else announce(t(problem ? "page.offline" : "page.online"));
      lastProblem = problem?.code ?? "";
    }
    if (last) tellNews(last, doc);

    const sentences = cursor.advance(doc).map((event) => eventText(event, reader));
    const turn = `${doc.timeline} ${doc.to_move} ${table.passingTo}`;
    if (turn !== lastTurn && table.passingTo !== null) {
      sentences.push(t("page.cover.title", { seat: table.passingTo }, { names: reader.names }));
      playSound("turn", 0.4);
    } else if (turn !== lastTurn && ourTurn && doc.seat === doc.to_move) {
      sentences.push(t("page.your_turn"));
      if (table.seats.length === 1) playSound("turn", 0.4);
    }
    const text = sentences.filter(Boolean).join(" ");
    if (text) announce(text);
    lastTurn = turn;
    last = doc;
  };
}

/**
 * @param {TableDoc} before
 * @param {TableDoc} doc
 */
function tellNews(before, doc) {
  const reader = readerOf(doc);
  const heard = before.notices.at(-1)?.n ?? -1;
  for (const notice of doc.notices) if (notice.n > heard) toast(message(notice, reader));

  for (const { seat, id, kind, away } of doc.players) {
    const was = before.players.find((player) => player.id === id && player.kind === kind);
    if (kind !== "person" || doc.you?.seats.includes(seat)) continue;
    if (!was && doc.status === "waiting") {
      announce(t("page.news.joined", { seat }, reader));
      playSound("pop");
    } else if (was && was.away !== away && doc.status === "playing") {
      announce(t(away ? "page.news.away" : "page.news.back", { seat }, reader));
    }
  }
}
