/** What the teacher's screens and the pupil's share. */

import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

/** @type {Intl.DateTimeFormatOptions} */
export const DUE_DAY = { weekday: "long", day: "numeric", month: "long" };

/** @param {string} text */
export function warning(text) {
  return text && h("p.notice.bad", { role: "alert", key: "warning" }, text);
}

/**
 * A form's handler, given its fields as text.
 * @param {(fields: Record<string, string>) => unknown} action
 */
export function submitted(action) {
  return (/** @type {SubmitEvent & {currentTarget: HTMLFormElement}} */ event) => {
    event.preventDefault();
    action(/** @type {any} */ (Object.fromEntries(new FormData(event.currentTarget))));
  };
}

/**
 * A question with several answers.
 * @template T
 * @param {string} title
 * @param {import("../lib/dom.js").Child} body
 * @param {[T, string][]} answers Each with its words. The last is the likeliest.
 * @returns {Promise<T | null>} Null if it was closed.
 */
export async function choose(title, body, answers) {
  /** @type {T | null} */
  let chosen = null;
  const actions = answers.map(([answer, words], n) =>
    button(words, {
      kind: n === answers.length - 1 ? "primary" : "",
      onclick: () => {
        chosen = answer;
        dialog.close();
      },
    }),
  );
  const dialog = openDialog({ title, body, actions, className: "class-question" });
  await dialog.closed;
  return chosen;
}

/** The root of the page, as a query for a route that makes links. */
export function baseQuery() {
  return `base=${encodeURIComponent(document.baseURI)}`;
}
