/** Sums and tallies in words. */

import { language, t } from "../lib/i18n.js";

/** @typedef {import("../lib/wire.js").Sum} Sum */
/** @typedef {Sum["op"]} Op */
/** @typedef {Omit<Sum, "result">} Asked */
/** @typedef {[right: number, tried: number]} Tally First tries. */

/** @type {Record<Op, string>} */
export const SIGNS = { add: "+", subtract: "−", multiply: "×", divide: "÷" };

/** "10 × 2". @param {Asked} sum */
export function sumText({ before, op, value }) {
  return `${before} ${SIGNS[op]} ${value}`;
}

/** "10 × 2 = 20". @param {Sum} sum */
export function factText(sum) {
  return `${sumText(sum)} = ${sum.result}`;
}

/** @param {Tally} tally */
export function tallyText([right, tried]) {
  return t("sums.tally", { right, tried });
}

/** @param {number} seconds */
export function secondsText(seconds) {
  return t("sums.seconds", { seconds: seconds.toLocaleString(language()) });
}

/**
 * @param {string} day Such as "2027-01-31".
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export function dayText(day, style = { dateStyle: "long" }) {
  const preferred = navigator.languages.filter((tag) => tag.startsWith(language()));
  return new Date(`${day}T12:00`).toLocaleDateString([...preferred, language()], style);
}

/** Such as "2027-01-31". @param {number} [later] Days to add. */
export function today(later = 0) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + later);
  return new Date(day).toISOString().slice(0, 10);
}

/** Minutes east of UTC, by which an answer is dated. */
export function ownOffset() {
  return { utc_offset: -new Date().getTimezoneOffset() };
}
