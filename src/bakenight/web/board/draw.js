// A short way to write the many small elements of a table.

import { h as element, art as picture } from "../lib/dom.js";

/** @import { Child, Props } from "../lib/dom.js" */

/**
 * `h("button.act.mild", …)`. A redraw keeps an element with the same `key`, or else first class.
 * @param {string} selector
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, { key, class: more, ...props } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = { ...props, class: [classes, more].flat(), "data-key": key ?? classes[0] };
  return element(/** @type {"div"} */ (tag || "div"), all, ...children);
}

/**
 * A picture from art/. Pictures are decoration: whatever holds one also says it in words.
 * @param {string} name such as "frenemy/back"
 * @param {string} [className]
 */
export function art(name, className) {
  return picture(name, { class: className, "data-key": name });
}
