/** Which puzzles this device has baked, and which comes next. */

import { load, save } from "../lib/storage.js";

const MOST_KEPT = 1000;

/** @typedef {{grade: string, reached: Record<string, number>, baked: Record<string, string>}} Book */

/** @returns {Book} */
function book() {
  return { grade: "easy", reached: {}, baked: {}, ...load("puzzles", {}) };
}

/** The reader's own date, so that a new puzzle comes at their midnight. */
export function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {string} name */
export function isDaily(name) {
  return name.includes("-");
}

export function lastGrade() {
  return book().grade;
}

/** @param {string} grade */
export function noteGrade(grade) {
  save("puzzles", { ...book(), grade });
}

/** "best", "baked" or undefined. @param {string} grade @param {string} name */
export function bestSoFar(grade, name) {
  return book().baked[`${grade}/${name}`];
}

/** @param {string} grade @param {string} name @param {string} outcome */
export function noteBaked(grade, name, outcome) {
  if (bestSoFar(grade, name) === "best") return;
  const kept = book();
  const baked = [...Object.entries(kept.baked), [`${grade}/${name}`, outcome]].slice(-MOST_KEPT);
  const reached = Math.max(kept.reached[grade] ?? 0, isDaily(name) ? 0 : Number(name));
  save("puzzles", {
    ...kept,
    reached: { ...kept.reached, [grade]: reached },
    baked: Object.fromEntries(baked),
  });
}

/** After a day's puzzle, the numbered ones go on from the furthest baked.
 * @param {string} grade @param {string} name
 */
export function nextAfter(grade, name) {
  return (isDaily(name) ? (book().reached[grade] ?? 0) : Number(name)) + 1;
}
