// How cards and pies look, and what they are called.

import { art, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @import { Op } from "./types.js" */

/** @type {Record<Op, string>} */
export const SIGNS = { add: "+", subtract: "−", multiply: "×", divide: "÷" };
/** @type {Record<string, Op | undefined>} */
const OPS = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" };

/** A number card's sign and number, read from its name; null for a trick. @param {string} card */
export function numberOf(card) {
  const op = OPS[card[0]];
  return op ? { op, value: Number(card.slice(1)) } : null;
}

/** "×2". @param {{op: Op, value: number}} mix */
export function signed({ op, value }) {
  return `${SIGNS[op]}${value}`;
}

/** "10 × 2". @param {{before: number, op: Op, value: number}} mix */
export function sumText({ before, op, value }) {
  return `${before} ${SIGNS[op]} ${value}`;
}

/** A card's name as it is spoken. @param {string} card */
export function cardName(card) {
  const number = numberOf(card);
  return number ? t(`board.pie.say.${number.op}`, number) : t(`pie-splat.card.${card}`);
}

/** @param {{op: Op, value: number}} mix */
export function numberFace(mix) {
  const text = signed(mix);
  return h(
    "span.card-face.number-card",
    { class: mix.op, style: { "--letters": text.length } },
    h("span.card-corner", {}, text),
    h("span.card-number", {}, text),
    art(`pie_splat/op-${mix.op}`, { class: "card-motif" }),
  );
}

/** @param {string} card */
export function cardFace(card) {
  const number = numberOf(card);
  if (number) return numberFace(number);
  return h(
    "span.card-face.trick-card",
    { class: card },
    art(`pie_splat/trick-${card}`, { class: "card-picture" }),
    h("span.card-name", {}, cardName(card)),
  );
}

export function cardBack() {
  return h("span.card-back", {}, art("pie_splat/back"));
}

/** @param {number} value */
export function pieFace(value) {
  return h(
    "span.pie",
    { style: { "--letters": String(value).length } },
    art(`pie_splat/pie-${Math.floor(value / 5) % 6}`),
    h("b.pie-number", {}, value),
  );
}
