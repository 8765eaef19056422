/** A sum drawn as counters in ten-frames, as hops on a number line, or as an array. */

import { svg } from "../lib/dom.js";

/** @import { Child, Props, Sketch } from "../lib/dom.js" */
/** @import { Hop, Journey, Rows } from "./layout.js" */
/** @import { Sum } from "./sums.js" */

const WIDTH = 320;
const MOST_DOTS = 24;

/**
 * @param {Sum} sum
 * @param {Journey | Rows} layout
 * @param {number} reached The latest step to show.
 */
export function picture(sum, layout, reached) {
  /** @type {At} */
  const at = (step, order, ...children) =>
    svg(
      "g",
      { class: ["part", step <= reached && "shown"], style: { "--order": order } },
      children,
    );
  const [height, parts] =
    layout.kind === "array"
      ? array(sum, layout, at)
      : (layout.kind === "frames" ? frames : line)(sum, layout.hops, at);
  const box = { viewBox: `0 0 ${WIDTH} ${height}`, "aria-hidden": true };
  return svg("svg", { class: "sum-picture", "data-kind": layout.kind, ...box }, parts);
}

/** @typedef {(step: number, order: number, ...children: Child[]) => Sketch} At */

/** @param {string | number} text @param {number} x @param {number} y @param {Props} [props] */
function label(text, x, y, props) {
  return svg("text", { x, y, ...props }, text);
}

/** @param {Sum} sum @param {Hop[]} hops @param {At} at @returns {[number, Child]} */
function frames({ before, result }, hops, at) {
  const count = Math.max(before, result) > 10 ? 2 : 1;
  const [side, gap] = count === 2 ? [30, 14] : [38, 0];
  const left = (WIDTH - count * 5 * side - gap) / 2;
  /** The corner of the place of the nth counter, from 0. @param {number} n */
  const place = (n) => ({
    x: left + (n % 5) * side + (n >= 10 ? 5 * side + gap : 0),
    y: 2 + (n % 10 >= 5 ? side : 0),
  });
  /** @param {number} n @param {string} colour */
  const counter = (n, colour) => {
    const { x, y } = place(n);
    return svg("circle", { class: colour, cx: x + side / 2, cy: y + side / 2, r: side * 0.39 });
  };
  const changes = hops.flatMap(({ from, to, step }) =>
    Array.from({ length: Math.abs(to - from) }, (_, k) => {
      const n = to > from ? from + k : from - 1 - k;
      const { x, y } = place(n);
      const order = Math.abs(n - (hops.find((hop) => hop.step === step)?.from ?? 0));
      if (to > from)
        return at(step, order, counter(n, "new"), label(n + 1, x + side / 2, y + side / 2));
      const [a, b] = [side * 0.25, side * 0.5];
      const cross = svg("path", {
        class: "cross",
        d: `M${x + a} ${y + a}l${b} ${b}m0 ${-b}l${-b} ${b}`,
      });
      return at(step, order, counter(n, "gone"), cross);
    }),
  );
  return [
    2 * side + 4,
    [
      Array.from({ length: 10 * count }, (_, n) =>
        svg("rect", { ...place(n), width: side, height: side }),
      ),
      Array.from({ length: before }, (_, n) => counter(n, "old")),
      changes,
    ],
  ];
}

/** @param {Sum} sum @param {Hop[]} hops @param {At} at @returns {[number, Child]} */
function line({ before, result }, hops, at) {
  const [y, margin] = [56, 24];
  // Not to scale, as on a school's empty number line: a hop of 2 beside one of 30 needs room too.
  const widths = hops.map(({ from, to }) => Math.abs(to - from) ** 0.35);
  const whole = widths.reduce((sum, width) => sum + width, 0);
  const forwards = result >= before;
  const unit = Math.min((WIDTH - 2 * margin) / whole, 90) * (forwards ? 1 : -1);
  let x = (WIDTH - unit * whole) / 2;
  /** @param {number} number */
  const stop = (number) => [
    svg("circle", { class: number === before ? "old" : "new", cx: x, cy: y, r: 5 }),
    label(number, x, y + 19, { class: hops.length < 7 && "large" }),
  ];
  const start = stop(before);
  const drawn = hops.map(({ from, to, step }, n) => {
    const width = unit * widths[n];
    const arc = svg("path", { class: "hop", d: `M${x} ${y}q${width / 2} -62 ${width} 0` });
    const size = label(`${forwards ? "+" : "−"}${Math.abs(to - from)}`, x + width / 2, 13, {
      class: hops.length < 7 && "large",
    });
    x += width;
    return at(
      step,
      hops.length > step && hops[0].step === hops[1].step ? n : 0,
      arc,
      size,
      stop(to),
    );
  });
  return [88, [svg("path", { class: "rule", d: `M4 ${y}H${WIDTH - 4}` }), drawn, start]];
}

/** @param {Sum} sum @param {Rows} layout @param {At} at @returns {[number, Child]} */
function array({ op, result }, { rows, parts }, at) {
  const each = parts[0] + (parts[1] ?? 0);
  const dotted = each <= MOST_DOTS;
  const pitch = Math.min(26, Math.max(13, 120 / rows), dotted ? 240 / each : 26);
  const widths = parts.map((part, n) => (dotted ? part * pitch : [150, 60][n]));
  const width = widths[0] + (parts[1] ? widths[1] + 6 : 0);
  const left = (WIDTH - width) / 2;
  const small = { style: { fontSize: `${Math.min(pitch - 1, 16)}px` } };
  const lines = Array.from({ length: rows }, (_, row) => {
    const y = 1 + (row + 0.5) * pitch;
    const drawn = parts.map((part, n) => {
      const [x, colour] = n ? [left + widths[0] + 6, "new"] : [left, "old"];
      const bar = { class: colour, x, y: y - pitch * 0.44, width: widths[n], height: pitch * 0.88 };
      const dot = (/** @type {unknown} */ _, /** @type {number} */ k) =>
        svg("circle", { class: colour, cx: x + (k + 0.5) * pitch, cy: y, r: pitch * 0.38 });
      const things = dotted
        ? Array.from({ length: part }, dot)
        : [svg("rect", bar), label(part, x + widths[n] / 2, y, small)];
      return at(n + 1, row, things);
    });
    const counted = at(
      parts[1] ? 3 : 1,
      row,
      op === "divide" && rows === result && label(row + 1, left - 14, y, small),
      label((row + 1) * each, left + width + 18, y, small),
    );
    return [drawn, counted];
  });
  return [rows * pitch + 2, lines];
}
