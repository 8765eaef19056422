/** Controls over an edition as it is being typed. The server alone says what is allowed. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Params } from "../lib/types.js" */
/** @import { Problem } from "./types.js" */
/** @typedef {(string | number)[]} Path */

export class Form {
  /**
   * @param {Params} edition Changed in place.
   * @param {Params} original
   * @param {{problems: Problem[], cautions: Problem[]}} verdict
   * @param {() => void} changed
   */
  constructor(edition, original, verdict, changed) {
    this.edition = edition;
    this.original = original;
    this.verdict = verdict;
    this.changed = changed;
  }

  /**
   * @param {Path} path
   * @param {unknown} value Undefined removes the key.
   */
  set(path, value) {
    const table = at(this.edition, path.slice(0, -1));
    const key = path[path.length - 1];
    if (value === undefined) delete table[key];
    else table[key] = value;
    this.changed();
  }

  /**
   * A panel, with whatever is wrong with the keys under `key`.
   * @param {string} key
   * @param {string} title
   * @param {...Child} children
   */
  section(key, title, ...children) {
    /** @param {Problem} problem */
    const here = (problem) => problem.key.split(".")[0] === key;
    return h(
      "section",
      { class: "panel stack", "data-key": key },
      h("h2", null, title),
      children,
      h(
        "div",
        { id: `lab-problems-${key}`, class: "stack lab-problems", "data-key": "problems" },
        notices(this.verdict.problems.filter(here), "bad"),
        notices(this.verdict.cautions.filter(here)),
      ),
    );
  }

  /**
   * @param {Path} path
   * @param {string} label
   */
  number(path, label) {
    const name = path.join(".");
    const value = at(this.edition, path) ?? 0;
    const invalid = this.verdict.problems.some((problem) => problem.key === name);
    // Pies are a list in which a place means nothing, so no one of them counts as changed.
    const usual = typeof path[1] === "number" ? value : (at(this.original, path) ?? 0);
    return h("input", {
      class: ["input lab-number", value !== usual && "changed"],
      name,
      value: String(value),
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: 9,
      "aria-label": label,
      "aria-invalid": invalid,
      "aria-describedby": invalid ? `lab-problems-${path[0]}` : null,
      onfocus: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
        currentTarget.select(),
      oninput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => {
        const text = currentTarget.value;
        this.set(path, /^\d+$/.test(text) ? Number(text) : text);
      },
    });
  }

  /**
   * A named number between a minus and a plus.
   * @param {Path} path
   * @param {string} label
   * @param {Child} [picture]
   */
  stepper(path, label, picture) {
    /** @param {number} by */
    const step = (by) => () =>
      this.set(path, Math.max((Number(at(this.edition, path)) || 0) + by, 0));
    return h(
      "div",
      { class: "lab-stepper", "data-repeats": true, "data-key": path.join(".") },
      h("span", { "aria-hidden": true }, picture, label),
      iconButton("minus", t("lab.fewer", { name: label }), { onclick: step(-1), tabindex: -1 }),
      this.number(path, label),
      iconButton("plus", t("lab.more", { name: label }), { onclick: step(1), tabindex: -1 }),
    );
  }

  /** A stepper for each numeric rule. */
  rules() {
    const keys = Object.keys(this.original.rules);
    return h(
      "div",
      { class: "lab-grid wide" },
      keys
        .filter((key) => typeof this.original.rules[key] === "number")
        .map((key) => this.stepper(["rules", key], t(`lab.rule.${key}`))),
    );
  }
}

/**
 * The server words these in English only.
 * @param {Problem[]} problems
 * @param {string} [kind]
 */
export function notices(problems, kind) {
  return problems.map(({ key, text }) =>
    h("p", { class: ["notice", kind], lang: "en" }, key && h("b", null, `${key}: `), text),
  );
}

/**
 * @param {Params} edition
 * @param {Path} path
 * @returns {any}
 */
function at(edition, path) {
  return path.reduce((table, key) => table?.[key], edition);
}
