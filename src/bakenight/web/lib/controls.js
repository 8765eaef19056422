/** Labelled form controls, drawn by css/controls.css. */

import { h, holdChoice } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Props } from "./dom.js" */

/**
 * @param {string} label
 * @param {Props & {icon?: import("./icons.js").IconName, kind?: string}} props
 *   `kind` is any of "primary", "big", "quiet" and "danger". With `href` it is a link.
 */
export function button(label, { icon: name, kind, ...props }) {
  const all = { class: ["btn", kind], "data-key": label, ...props };
  return h(props.href ? "a" : "button", all, name && icon(name), label);
}

/**
 * @param {string} label
 * @param {Props} props Of the input.
 */
export function textField(label, props) {
  const input = h("input", { class: "input", autocomplete: "off", ...props });
  return h("label", { class: "field", "data-key": props.name }, h("span", null, label), input);
}

/**
 * @template T
 * @typedef {object} Choice
 * @property {string} name
 * @property {T} value
 * @property {[T, string][]} options Each value with its words.
 * @property {(value: T) => unknown} onchange One that takes time returns a promise of its drawing.
 * @property {string | false} [help]
 * @property {boolean} [disabled]
 */

/**
 * A row of two to five choices, all in sight.
 * @template T
 * @param {string} label
 * @param {Choice<T>} choice
 */
export function segments(label, { name, value, options, onchange, help, disabled }) {
  const radios = options.map(([option, words]) => {
    const state = { value: String(option), checked: option === value, disabled };
    const changed = () => holdChoice(name, onchange(option));
    const input = h("input", { type: "radio", name, ...state, onchange: changed });
    return h("label", null, input, words);
  });
  return h(
    "fieldset",
    { class: "field", "data-key": name },
    h("legend", null, label),
    h("div", { class: "segments" }, radios),
    help && h("p", { class: "muted" }, help),
  );
}

/**
 * @template T
 * @param {string} label
 * @param {Choice<T>} choice
 */
export function select(label, { name, value, options, onchange, help, disabled }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const changed = (event) =>
    holdChoice(name, onchange(options[event.currentTarget.selectedIndex][0]));
  return h(
    "label",
    { class: "field", "data-key": name },
    h("span", null, label),
    h(
      "select",
      { class: "input", name, value: String(value), disabled, onchange: changed },
      options.map(([option, words]) => h("option", { value: String(option) }, words)),
    ),
    help && h("span", { class: "muted" }, help),
  );
}

/**
 * @param {string} label
 * @param {Omit<Choice<boolean>, "options">} choice
 */
export function toggle(label, { name, value, onchange, help, disabled }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const changed = (event) => holdChoice(name, onchange(event.currentTarget.checked));
  const state = { checked: value, disabled, onchange: changed };
  return h(
    "label",
    { class: "toggle", "data-key": name },
    h("span", null, label, help && h("span", { class: "muted" }, help)),
    h("input", { type: "checkbox", role: "switch", name, ...state }),
  );
}

/**
 * A section that opens on a tap.
 * @param {string} label
 * @param {...import("./dom.js").Child} children
 */
export function disclosure(label, ...children) {
  return h(
    "details",
    { class: "disclosure", "data-key": label },
    h("summary", null, label, icon("down")),
    h("div", { class: "stack" }, children),
  );
}
