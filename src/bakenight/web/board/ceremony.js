// The end of a game: the scores are revealed a step at a time, and then the winner.

import { art, h, make, render } from "../lib/dom.js";
import { list, message, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { portrait, withFeeling } from "./portraits.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Reveal, Table } from "./types.js" */

/** @param {Table} table @param {Reveal} reveal */
function verdict(table, { team }) {
  if (team) return team.verdict;
  const winners = table.doc.winners ?? [];
  if (table.doc.finished_early && winners.length === table.names.length) {
    return table.t("board.end.draw");
  }
  if (winners.length === 1) return table.t("board.end.winner", { seat: winners[0] });
  return table.t("board.end.shared", { names: list(winners.map((seat) => table.names[seat])) });
}

/** Something true and good that a player did. @param {Table} table @param {number} seat */
function praiseOf({ doc }, seat) {
  return doc.praise ? message(doc.praise[seat]) : "";
}

/** The ending in sentences, with the reader's own part first. @param {Table} table @param {Reveal} reveal */
export function describeEnding(table, reveal) {
  const { scores, seat: own } = table.doc;
  const seats = table.names.map((_, seat) => seat).sort((a, b) => +(b === own) - +(a === own));
  const lines = seats.flatMap((seat) => [
    reveal.team
      ? `${table.names[seat]}:`
      : table.t("board.end.score", { seat, count: scores?.[seat] }),
    praiseOf(table, seat),
  ]);
  return [verdict(table, reveal), reveal.team && reveal.title, ...lines].filter(Boolean).join(" ");
}

/** @param {Table} table @param {Reveal} reveal */
function winners(table, { team }) {
  if (team) return team.picture;
  const [seat, ...others] = table.doc.winners ?? [];
  return others.length
    ? art("common/crown")
    : [portrait(table, seat, { feeling: "proud" }), art("common/crown", { class: "score-crown" })];
}

/** @param {Table} table @param {Reveal} reveal @param {number} seat @param {number} step */
function scoreRow(table, reveal, seat, step) {
  const done = step >= reveal.steps.length;
  const parts = reveal.parts[seat];
  const sofar = parts.reduce((sum, part) => sum + (part.step <= step ? part.points : 0), 0);
  const won = done && table.doc.winners?.includes(seat);
  const total = done ? table.doc.scores?.[seat] : sofar;
  const praise = done && praiseOf(table, seat);
  return h(
    "li.score",
    { key: seat, class: won && "won", "data-seat": seat, "data-spot": `score-${seat}` },
    h(
      ".score-who",
      {},
      portrait(table, seat, { feeling: won ? "proud" : done ? "thankful" : undefined }),
      won && art("common/crown", { class: "score-crown" }),
    ),
    h("bdi.score-name", {}, table.names[seat]),
    h(
      ".score-parts",
      {},
      parts.map((part, index) =>
        part.step <= step
          ? h("span.score-part", { key: index, role: "img", "aria-label": part.label }, part.face)
          : h("span.score-part.secret", { key: `secret-${index}`, "aria-hidden": "true" }, "?"),
      ),
    ),
    !reveal.team && [
      h("span.sr-only", {}, table.t("board.end.total", { count: total })),
      h("b.score-total", { key: `total-${total}`, "aria-hidden": "true" }, total),
    ],
    praise && h("p.score-praise", {}, icon("star"), praise),
  );
}

export class Ceremony {
  element = make(h("section.ceremony", { "aria-label": t("board.end.scores") }));
  #side = make(h(".ceremony-side"));
  #actions;

  /**
   * @param {Child} actions the page's own buttons
   */
  constructor(actions) {
    this.#actions = make(h(".ceremony-actions", null, actions));
  }

  /**
   * @param {Table} table
   * @param {Reveal} reveal
   * @param {number} step how far the reveal has come; past its last step, the winner is known
   * @param {() => void} hurry
   */
  draw(table, reveal, step, hurry) {
    const now = reveal.steps.at(step);
    const scores = table.doc.scores ?? [];
    const order = table.names.map((_, seat) => seat);
    if (!now && !reveal.team) order.sort((a, b) => scores[b] - scores[a]);
    const under = table.doc.finished_early ? t("board.end.early") : reveal.title;
    const head = h(
      ".ceremony-head",
      { "data-spot": "verdict" },
      h(
        ".ceremony-picture",
        { key: step },
        now ? withFeeling(art(now.picture), now.feeling) : winners(table, reveal),
      ),
      h(
        ".ceremony-words",
        {},
        h(
          "h2.ceremony-title",
          { tabindex: -1, "data-home": 1 },
          now?.title ?? verdict(table, reveal),
        ),
        !now && h("p.ceremony-under", {}, under),
      ),
      now && h("button.act.mild", { onclick: hurry }, t("board.end.hurry"), icon("next")),
    );
    const rows = order.map((seat) => scoreRow(table, reveal, seat, step));
    this.element.toggleAttribute("data-done", !now);
    render(this.#side, this.#actions, !now && reveal.after);
    render(this.element, head, h("ol.scores", { "data-count": rows.length }, rows), this.#side);
  }
}
