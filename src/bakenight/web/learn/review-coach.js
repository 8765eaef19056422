/** What the coach says of a player's costliest moves. */

import { art, h } from "../lib/dom.js";
import { message, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { percent } from "./review-graph.js";

/**
 * @import { Reader } from "../lib/types.js"
 * @import { Mistake } from "./review-types.js"
 */

/** The move made, the better one and why. @param {Mistake} mistake @param {Reader} reader */
export function advice({ move_text, better_text, reason }, reader) {
  return {
    made: t("learn.review.made", { move: message(move_text, reader) }),
    better: t("learn.review.better", { move: message(better_text, reader) }),
    why: message(reason, reader),
  };
}

/**
 * @param {Mistake[]} mistakes
 * @param {{reader: Reader, at: number, visit: (mistake: Mistake) => void}} reading
 */
export function mistakeList(mistakes, { reader, at, visit }) {
  if (!mistakes.length) {
    const words = h("p", null, t("learn.review.flawless"));
    return h("div", { class: "notice good flawless" }, art("common/reaction-well_played"), words);
  }
  const items = mistakes.map((mistake, rank) => {
    const { number, loss } = mistake;
    const { made, better, why } = advice(mistake, reader);
    const props = { "aria-current": at === number - 1 && "step", onclick: () => visit(mistake) };
    return h(
      "li",
      { "data-key": number },
      h(
        "button",
        { class: "mistake", ...props },
        h("b", { class: "mistake-mark", "aria-hidden": true }, rank + 1),
        h(
          "span",
          { class: "mistake-words" },
          h("span", { class: "muted" }, t("learn.review.cost", { number, loss: percent(loss) })),
          h("span", null, made),
          h("b", { class: "better" }, better),
          h("span", { class: "muted" }, why),
        ),
        icon("next"),
      ),
    );
  });
  return h("ol", { class: "plain stack" }, items);
}
