/** A register as a grid with the guess marked, where one tap corrects any part of it. */

import { select, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { encodingChoice } from "../lib/encodings.js";
import { t } from "../lib/i18n.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { Grid, GridRow } from "../lib/wire.js" */

/**
 * What the teacher has settled, in an order where each may unsettle those after it.
 * @typedef {Partial<Record<(typeof CORRECTIONS)[number], string | number | boolean>>} Corrections
 * @typedef {(what: keyof Corrections, value: string | number | boolean) => unknown} Correct
 */
export const CORRECTIONS = /** @type {const} */ ([
  "encoding",
  "hidden",
  "sheet",
  "heading",
  "columns",
  "group",
  "rows",
]);
const ROLES = ["first", "preferred", "last", "whole", "surname_first"];
/** More than any class has. A longer sheet is narrowed by choosing a class. */
const ROWS_SHOWN = 150;

/** @param {Grid} grid @param {Corrections} chosen @param {Correct} correct */
export function registerGrid(grid, chosen, correct) {
  /** @type {(what: "sheet" | "group" | "heading", options: [number, string][]) => Sketch} */
  const choice = (what, options) =>
    select(t(`registers.${what}`), {
      name: what,
      value: grid[what],
      options,
      onchange: (value) => correct(what, value),
    });
  const shown = grid.rows.slice(0, ROWS_SHOWN);
  /** @type {[number, string][]} */
  const headings = shown
    .slice(0, 30)
    .map(({ line, cells }) => [line, `${line}: ${cells.filter(Boolean).join(", ").slice(0, 40)}`]);
  return [
    h(
      ".register-choices",
      null,
      !grid.unicode && encodingChoice(chosen.encoding, (name) => correct("encoding", name)),
      grid.sheets.length > 1 && choice("sheet", [...grid.sheets.entries()]),
      grid.groups.length > 1 &&
        choice("group", [[-1, t("registers.group.all")], ...grid.groups.entries()]),
      choice("heading", [[0, t("registers.heading.none")], ...headings]),
    ),
    grid.hidden > 0 &&
      toggle(t("registers.hidden"), {
        name: "hidden",
        value: Boolean(chosen.hidden),
        onchange: (on) => correct("hidden", on),
      }),
    h(
      ".register-grid",
      { tabindex: 0, role: "region", "aria-label": t("registers.grid") },
      h(
        "table",
        null,
        h("thead", null, roleRow(grid, correct)),
        h(
          "tbody",
          null,
          shown.map((row) => gridRow(grid, row, correct)),
        ),
      ),
    ),
    grid.rows.length > shown.length &&
      h("p.muted", null, t("registers.more", { count: grid.rows.length - shown.length })),
  ];
}

/** A wide register may have its names out of sight. @param {Element} holder */
export function showNameColumns(holder) {
  const grid = holder.querySelector(".register-grid");
  const named = grid?.querySelector("th.named");
  if (!grid || !named) return;
  const beyond = named.getBoundingClientRect().right - grid.getBoundingClientRect().right;
  if (beyond > 0) grid.scrollLeft += beyond + named.clientWidth / 2;
}

/** @param {Grid} grid @param {Correct} correct */
function roleRow({ columns }, correct) {
  /** @param {number} changed @param {string} to */
  const marks = (changed, to) =>
    columns
      .map((role, column) => `${column}:${column === changed ? to : (role ?? "")}`)
      .filter((mark) => !mark.endsWith(":"))
      .join();
  const choices = columns.map((role, column) =>
    h(
      "th",
      { class: role && "named", scope: "col" },
      select(t("registers.column", { number: column + 1 }), {
        name: `column-${column}`,
        value: role ?? "",
        options: ["", ...ROLES].map((name) => [name, t(`registers.role.${name || "none"}`)]),
        onchange: (to) => correct("columns", marks(column, to)),
      }),
    ),
  );
  return h("tr", null, h("th", { scope: "col" }, t("registers.pupil")), choices);
}

/** @param {Grid} grid @param {GridRow} row @param {Correct} correct */
function gridRow(grid, { line, cells, pupil, doubted }, correct) {
  const flip = () => {
    const pupils = grid.rows.filter((row) => row.pupil !== (row.line === line));
    correct("rows", pupils.map((row) => row.line).join());
  };
  const label = t("registers.row", { number: line });
  const tick = h("input", {
    type: "checkbox",
    checked: pupil,
    "aria-label": label,
    onchange: flip,
  });
  const isHeading = line === grid.heading;
  return h(
    "tr",
    { key: line, class: [isHeading && "heading", pupil && "pupil", doubted && "doubted"] },
    h("td", null, h("label", null, !isHeading && tick, line)),
    grid.columns.map((role, column) => h("td", { class: role && "named" }, cells[column])),
  );
}
