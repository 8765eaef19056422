/** Pie Splat's part of the Lab page: pies, cards and rules. */

import { button } from "../lib/controls.js";
import { art, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { cardName, numberOf, SIGNS } from "./cards.js";

/** @import { Form } from "../lab/form.js" */

const NOTATION = { add: "+", subtract: "-", multiply: "*", divide: "/" };
const TRICKS = ["snatch", "rewind", "double", "add", "subtract", "multiply", "divide"];

/** @type {import("../lab/types.js").Fields} */
export function fields(form) {
  const { cards, pies } = form.edition;
  const numbers = Object.keys({ ...form.original.cards, ...cards }).filter(numberOf);
  const total = Object.values(cards).reduce((sum, copies) => sum + (Number(copies) || 0), 0);
  return [
    form.section(
      "pies",
      t("lab.pies", { count: pies.length }),
      h(
        "div",
        { class: "row" },
        pies.map((/** @type {unknown} */ _, /** @type {number} */ place) => pie(form, place)),
        button(t("lab.add_pie"), {
          icon: "plus",
          onclick: () => form.set(["pies"], [...pies, pies.at(-1) ?? form.original.pies[0]]),
        }),
      ),
    ),
    form.section(
      "cards",
      t("lab.cards", { count: total }),
      h(
        "div",
        { class: "lab-grid wide" },
        TRICKS.map((card) =>
          form.stepper(["cards", card], cardName(card), art(`pie_splat/trick-${card}`)),
        ),
      ),
      h(
        "div",
        { class: "lab-grid divider" },
        numbers.map((card) => form.stepper(["cards", card], cardName(card))),
      ),
      newCard(form),
    ),
    form.section("rules", t("lab.rules"), form.rules()),
  ];
}

/**
 * @param {Form} form
 * @param {number} place
 */
function pie(form, place) {
  /** @type {unknown[]} */
  const pies = form.edition.pies;
  const name = t("lab.pie", { number: place + 1 });
  const others = pies.filter((_, other) => other !== place);
  return h(
    "span",
    { class: "lab-token", "data-key": `pie-${place}` },
    form.number(["pies", place], name),
    iconButton("close", t("lab.remove", { name }), { onclick: () => form.set(["pies"], others) }),
  );
}

/** @param {Form} form */
function newCard(form) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function add(event) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const card = `${typed.get("sign")}${Number(typed.get("number"))}`;
    event.currentTarget.reset();
    form.set(["cards", card], (Number(form.edition.cards[card]) || 0) + 1);
  }
  const signs = /** @type {(keyof typeof SIGNS)[]} */ (Object.keys(SIGNS));
  return h(
    "form",
    { class: "row lab-new", onsubmit: add },
    h(
      "select",
      { class: "input", name: "sign", "aria-label": t("lab.new_card.sign") },
      signs.map((op) => h("option", { value: NOTATION[op] }, SIGNS[op])),
    ),
    h("input", {
      class: "input lab-number",
      name: "number",
      inputmode: "numeric",
      pattern: "[0-9]{1,9}",
      required: true,
      autocomplete: "off",
      "aria-label": t("lab.new_card.number"),
    }),
    button(t("lab.add_card"), { icon: "plus", type: "submit" }),
  );
}
