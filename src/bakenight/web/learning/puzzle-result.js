/** What is said about a try at a puzzle: the goal while it lasts, and a card once it is baked. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { starRow } from "./puzzle-shelf.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { PuzzleSum, PuzzleTry } from "../lib/wire.js" */

/**
 * Exported by web/GAME/puzzle-faces.js.
 * @typedef {object} Faces
 * @property {(sum: any) => Sketch} card
 * @property {(target: number) => Sketch} prize
 * @property {(sum: any) => string} sum
 */

/** @param {PuzzleTry} standing */
export function goalText({ outcome, played, fewest, pie, bowl }) {
  if (outcome === "stuck") return t("learn.puzzle.stuck");
  if (outcome === "playing" && played.length >= fewest) return t("learn.puzzle.longer");
  return t("learn.puzzle.goal", { bowl, pie, count: fewest });
}

/** A place for each play of the shortest way, filled as cards go in. @param {PuzzleTry} standing */
export function playsMade({ played, fewest }) {
  const places = Array.from({ length: Math.max(fewest, played.length) }, (_, index) =>
    h("i", { class: [index < played.length && "made", index >= fewest && "extra"] }, index + 1),
  );
  const label = t("learn.puzzle.plays", { count: played.length });
  return h("span", { class: "puzzle-plays", role: "img", "aria-label": label }, places);
}

/** @param {PuzzleSum[]} sums @param {Faces} faces */
export function sumsInWords(sums, faces) {
  return sums.map((sum) => `${faces.sum(sum)} = ${sum.result}`);
}

/** The bowl's totals, with the card that led to each. @param {PuzzleSum[]} sums @param {Faces} faces */
export function working(sums, faces) {
  const links = sums.map((sum) => [
    h("span", { class: "puzzle-card" }, faces.card(sum)),
    h("b", null, sum.result),
  ]);
  const props = {
    class: "puzzle-working",
    role: "img",
    "aria-label": sumsInWords(sums, faces).join(", "),
  };
  return h("div", props, h("b", null, sums[0].before), links);
}

/** @param {PuzzleTry} standing @param {number} stars */
export function verdict({ outcome, played, fewest }, stars) {
  const kind = outcome === "best" && stars < 3 ? "shown" : outcome;
  const text = t(`learn.puzzle.${kind}.text`, { count: played.length, fewest });
  return { title: t(`learn.puzzle.${kind}`), text };
}

/**
 * @param {PuzzleTry} standing
 * @param {Faces} faces
 * @param {{stars: number, next: string, retry: () => void, solve: () => void}} ways
 */
export function resultCard(standing, faces, { stars, next, retry, solve }) {
  const { title, text } = verdict(standing, stars);
  const shortest = standing.outcome === "best";
  const onward = button(t("learn.puzzle.next"), {
    kind: shortest ? "primary big" : "",
    icon: "play",
    href: next,
  });
  const again = button(t("page.try_again"), {
    kind: shortest ? "" : "primary big",
    icon: "again",
    onclick: retry,
  });
  const home = button(t("page.home"), { icon: "home", href: "#/" });
  const solution = button(t("learn.puzzle.solve"), { icon: "hint", onclick: solve });
  return h(
    "section",
    { class: "puzzle-result", "aria-labelledby": "puzzle-verdict" },
    h(
      "div",
      { class: "panel" },
      h("div", { class: "puzzle-pie", "aria-hidden": true }, faces.prize(standing.pie)),
      starRow(stars, t("learn.puzzle.stars", { count: stars })),
      h("h2", { id: "puzzle-verdict" }, title),
      h("p", null, text),
      working(standing.played, faces),
      shortest ? onward : again,
      h("div", { class: "pair" }, shortest ? [again, home] : [solution, onward]),
    ),
  );
}
