/** The main figures of an edition, beside the original's. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { language, message, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

/** @import { Tester } from "./tester.js" */
/** @import { Estimate, Figure, Run } from "./types.js" */

/**
 * Where things stand, in a sentence.
 * @param {Tester} tester
 * @param {boolean} isChanged
 */
export function summary({ problems, trouble, run, isFresh }, isChanged) {
  if (problems.length) return t("lab.summary.problems", { count: problems.length });
  if (trouble) return trouble;
  if (!(run && isFresh)) return t("lab.summary.playing");
  if (yours(run, "cut_off")) return t("lab.summary.endless", { moves: number(run.move_cap) });
  const minutes = Math.max(Math.round(yours(run, "minutes")), 1);
  const count = run.figures.filter((figure) => figure.change).length;
  if (count) return t("lab.summary.differs", { minutes, count });
  return t(isChanged ? "lab.summary.same" : "lab.summary.unchanged", { minutes });
}

/**
 * @param {Tester} tester
 * @param {string} originalName
 * @param {() => void} stop
 */
export function figures({ run, isFresh }, originalName, stop) {
  if (!run) return null;
  /** @param {Figure} figure */
  const isShown = (figure) => figure.id !== "cut_off" || figure.a?.value || figure.b?.value;
  const isRunning = isFresh && run.status === "running";
  return h(
    "div",
    { class: "stack lab-figures", "aria-busy": !isFresh, "data-status": isFresh && run.status },
    h(
      "div",
      { class: "lab-progress" },
      h("span", { class: "muted" }, t("lab.games", { games: number(run.games) })),
      isRunning && [
        h("progress", { max: run.planned, value: run.games, "aria-label": t("lab.progress") }),
        button(t("lab.stop"), { kind: "quiet", onclick: stop }),
      ],
    ),
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          [t("lab.figure"), originalName, t("lab.yours")].map((heading) =>
            h("th", { scope: "col" }, heading),
          ),
        ),
      ),
      h("tbody", null, run.figures.filter(isShown).map(row)),
    ),
    h("p", { class: "muted" }, t("lab.method", { seconds: run.seconds_per_move })),
  );
}

/** @param {Figure} figure */
function row(figure) {
  const way = figure.change > 0 ? "up" : "down";
  const mark = figure.change !== 0 && [icon(way), h("span", { class: "sr-only" }, t(`lab.${way}`))];
  return h(
    "tr",
    { class: [figure.change && "differs"], "data-key": figure.id },
    h("th", { scope: "row" }, message(figure.label)),
    h("td", null, estimate(figure.a, figure.is_share)),
    h("td", null, mark, estimate(figure.b, figure.is_share)),
  );
}

/**
 * @param {Estimate | null} found
 * @param {boolean} isShare
 */
function estimate(found, isShare) {
  if (!found) return "–";
  const unit = isShare ? 100 : 1;
  const reach = Math.max(found.high - found.value, found.value - found.low);
  const digits = isShare || Math.abs(found.value) >= 10 ? 1 : 2;
  return [
    h("b", null, number(found.value * unit, digits), isShare && "%"),
    h("small", null, " ±", number(reach * unit, digits)),
  ];
}

/**
 * @param {Run} run
 * @param {string} id
 */
function yours(run, id) {
  return run.figures.find((figure) => figure.id === id)?.b?.value ?? 0;
}

/** @param {number} value */
function number(value, digits = 0) {
  const exactly = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(language(), exactly).replace("-", "−");
}
