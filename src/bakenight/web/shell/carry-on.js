/** The home page's list of this device's tables: games under way, and tables between games. */

import { toast } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { art, folderOf, h } from "../lib/dom.js";
import { language, list, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { focusHeading } from "./bar.js";
import { giveUp, openTables } from "./my-tables.js";
import { onNextDeal } from "./next-deal.js";

/** @import { Visit } from "./my-tables.js" */

const DAY_MS = 86_400_000;

/** @param {() => void} redraw */
export function createCarryOn(redraw) {
  /** @type {Visit[]} */
  let visits = [];
  let showAll = false;
  let left = false;

  async function find() {
    for await (const visit of openTables(() => !left)) {
      if (left) return;
      visits.push(visit);
      redraw();
    }
  }

  const stopListening = onNextDeal(({ code }) => {
    const visit = visits.find(({ doc }) => doc.code === code);
    if (visit) visit.doc.status = "playing";
    redraw();
  });

  /** @param {Visit} visit */
  async function remove(visit) {
    const text = t("page.carry_on.remove.text");
    if (!(await confirmDialog({ title: removal(visit), text, yes: t("page.carry_on.remove.yes") })))
      return;
    try {
      await giveUp(visit);
    } catch (error) {
      return toast(/** @type {Error} */ (error).message);
    }
    visits = visits.filter((other) => other !== visit);
    redraw();
    focusHeading();
  }

  function draw() {
    // One row, so that Play stays in sight.
    const shown = showAll ? visits : visits.slice(0, innerWidth < 960 ? 1 : 3);
    const more = () => {
      showAll = true;
      redraw();
    };
    return (
      visits.length > 0 &&
      h(
        "section.carry-on",
        { "aria-labelledby": "carry-on", key: "carry-on" },
        h(
          ".carry-on-head",
          {},
          h("h2", { id: "carry-on" }, t("page.carry_on")),
          shown.length < visits.length &&
            button(t("page.carry_on.all", { count: visits.length }), {
              kind: "quiet",
              onclick: more,
            }),
        ),
        h(
          "ul.plain.tiles",
          {},
          shown.map((visit) => tile(visit, () => remove(visit))),
        ),
      )
    );
  }

  find();
  return {
    draw,
    destroy: () => {
      left = true;
      stopListening();
    },
  };
}

/** @param {Visit} visit */
function removal({ doc }) {
  return t("page.carry_on.remove", { code: doc.code });
}

/**
 * @param {Visit} visit
 * @param {() => void} remove
 */
function tile(visit, remove) {
  const { doc, seen } = visit;
  const seats = doc.you?.seats ?? [];
  // Those who share this device are named too, since they are what tells one game from another.
  const me = seats.length === 1 ? seats[0] : null;
  const others = doc.players.filter(({ seat, kind }) => kind !== "open" && seat !== me);
  const code = t("page.table_code", { code: doc.code });
  const company = others.length
    ? t("page.carry_on.with", { names: list(others.map(({ name }) => name)) })
    : code;
  const badge = {
    waiting: t("page.carry_on.lobby"),
    over: t("page.carry_on.over"),
    playing: seats.includes(doc.to_move ?? -1) && t("page.your_turn"),
  }[doc.status];
  const moves = doc.status === "playing" && doc.view?.move_count;
  const progress = [
    seen ? when(seen) : others.length && code,
    moves && t("page.carry_on.moves", { count: moves }),
  ];
  return h(
    "li",
    { key: doc.code },
    h(
      "a.tile",
      { href: `#/t/${doc.code}` },
      art(`${folderOf(doc.game)}/back`),
      h(
        "span.tile-words",
        {},
        h(
          "span.tile-title",
          {},
          h("strong", {}, t(`game.${doc.game}`)),
          badge && h("span.chip", {}, badge),
        ),
        h("span.muted", {}, company),
        h("span.muted", {}, progress.filter(Boolean).join(" · ")),
      ),
    ),
    iconButton("close", removal(visit), { onclick: remove }),
  );
}

/** @param {number} time */
function when(time) {
  const today = new Date(time).toDateString() === new Date().toDateString();
  const thisWeek = Date.now() - time < 6 * DAY_MS;
  return new Date(time).toLocaleString(language(), {
    ...(!today && (thisWeek ? { weekday: "short" } : { day: "numeric", month: "short" })),
    hour: "numeric",
    minute: "2-digit",
  });
}
