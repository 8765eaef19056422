// Your cards, each with what it would do to the bowl.

import { twoTaps } from "../board/tray.js";
import { art, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { cardFace, nameIn } from "./cards.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { Option, Table } from "./types.js" */

/** More cards than fit across a phone are stacked with their twins. */
const WIDEST_ROW = 6;

/** What a card can do besides being skipped. @param {Table} table @param {string} card */
export function usesOf({ options }, card) {
  return options.filter((option) => option.card === card && option.action !== "skip");
}

/** The move of a card that leaves nothing to choose. @param {Option[]} uses */
export function onlyUse(uses) {
  return uses.length === 1 && uses[0].action !== "snatch" ? uses[0] : undefined;
}

/** The card that is selected, if one is. @param {Table} table */
export function pickedCard({ gesture, view }) {
  return view.hand.find((card) => gesture.picked?.startsWith(`${card}#`));
}

/** A tag under the card, and the same in words. @param {Table} table @param {Option[]} uses */
function preview({ t, myMove }, uses) {
  const playable = uses.filter((use) => !use.refusal);
  if (myMove && !playable.length) {
    return { tag: h("span.card-tag.barred"), label: t("board.pie.cannot") };
  }
  if (playable.some((use) => use.bakes)) {
    const tag = h("span.card-tag.bakes", {}, icon("star"), t("board.pie.bakes"));
    return { tag, label: t("board.pie.bakes.said") };
  }
  const result = onlyUse(playable.length === uses.length ? uses : [])?.result;
  const [mark, meaning] = markOf(playable);
  const known = typeof result === "number";
  const tag =
    (known || mark) &&
    h("span.card-tag", { class: mark && "marked" }, mark, known && `= ${result}`);
  const label = [known && t("board.pie.makes", { result }), meaning && t(meaning)];
  return { tag, label: label.filter(Boolean).join(". ") };
}

/**
 * The picture on a mix that earns an extra go or answers a nudge, and the key of what it means.
 * @param {Option[]} uses
 * @returns {[Sketch, string] | []}
 */
export function markOf(uses) {
  if (uses.some((use) => use.sets_up)) {
    return [art("common/helping-hand", { class: "helping-hand" }), "board.pie.sets_up"];
  }
  return uses.some((use) => use.nearest) ? [art("common/sparkle"), "board.pie.nearest"] : [];
}

/** @param {Table} table */
export function hand(table) {
  const { t, view } = table;
  const stacked = view.hand.length > WIDEST_ROW;
  const slots = view.hand
    .map((card, index) => ({
      card,
      twin: view.hand.slice(0, index).filter((c) => c === card).length,
    }))
    .filter(({ twin }) => !stacked || twin === 0);
  const buttons = slots.map(({ card, twin }) => {
    const uses = usesOf(table, card);
    const count = stacked ? view.hand.filter((each) => each === card).length : 1;
    const { tag, label } = preview(table, uses);
    const name =
      count > 1 ? t("board.copies", { name: nameIn(view, card), count }) : nameIn(view, card);
    const taps = twoTaps(table, `${card}#${twin}`, onlyUse(uses), uses);
    const skipHinted = table.gesture.hint === `skip ${card}`;
    return h(
      "button.hand-card",
      {
        ...taps,
        "data-hinted": twin === 0 && (taps["data-hinted"] || skipHinted),
        "aria-label": [name, label].filter(Boolean).join(". "),
        "data-card": card,
        "data-spot": `hand-${card}#${twin}`,
        "data-stack": count > 1,
        "data-home": 3,
      },
      cardFace(view, card),
      count > 1 && h("b.count", {}, count),
      tag,
    );
  });
  const rows = Math.ceil(slots.length / (WIDEST_ROW + 1)) || 1;
  return h(
    ".hand",
    {
      role: "group",
      "aria-label": t("board.hand"),
      "data-spot": "hand",
      "data-rows": Math.min(rows, 2),
      style: { "--across": Math.max(5, Math.ceil(slots.length / rows)) },
    },
    buttons.length ? buttons : h("p.hand-empty", {}, t("board.hand.empty")),
  );
}
