/** Pie Splat's part of the Lab page: pies, cards and rules. */

import { button } from "../lib/controls.js";
import { plainDigits } from "../lib/digits.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { captioned } from "../workshop/form.js";
import { newId } from "../workshop/gallery.js";
import { numberOf } from "./cards.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { Form } from "../workshop/form.js" */
/** @import { Params } from "../lib/types.js" */

const SIGNS = Object.entries({ "+": "+", "-": "−", "*": "×", "/": "÷" });
const TRICKS = ["snatch", "rewind", "double", "add", "subtract", "multiply", "divide"];
const MOST_CHOICES = 3;

/** @type {import("../workshop/types.js").Fields} */
export function fields(form) {
  const { cards, pies } = form.edition;
  const numbers = Object.keys({ ...form.original.cards, ...cards }).filter(numberOf);
  const own = Object.keys(cards).filter((id) => !numberOf(id) && !TRICKS.includes(id));
  const total = Object.values(cards).reduce((sum, c) => sum + (Number(c.copies ?? c) || 0), 0);
  /** @type {(label: string, onclick: () => void) => Sketch} */
  const adding = (label, onclick) => h("div", null, button(t(label), { icon: "plus", onclick }));
  return [
    form.section(
      "pies",
      t("lab.pies", { count: pies.length }),
      h(
        ".lab-grid",
        null,
        pies.map((/** @type {unknown} */ _, /** @type {number} */ place) => pie(form, place)),
      ),
      adding("lab.add_pie", () =>
        form.set(["pies"], [...pies, pies.at(-1) ?? form.original.pies[0]]),
      ),
    ),
    form.section(
      "cards",
      t("lab.cards", { count: total }),
      h(
        ".lab-grid",
        null,
        [...TRICKS, ...numbers].map((id) => plainCard(form, id)),
      ),
      newCard(form),
      h(
        ".lab-grid.wide",
        { key: "own" },
        own.map((id) => choiceCard(form, id)),
      ),
      adding("lab.add_choice_card", () => {
        const name = t("lab.new_choice_card");
        form.set(["cards", newId(name, "own", cards)], { copies: 4, choices: ["+3", "-3"], name });
      }),
    ),
    form.section("rules", t("lab.rules"), form.rules()),
  ];
}

/**
 * A pie is a bare number while it is worth its target.
 * @param {Form} form
 * @param {number} place
 */
function pie(form, place) {
  const written = form.edition.pies[place];
  const { target, points } =
    typeof written === "object" ? written : { target: written, points: undefined };
  const name = t("lab.pie", { number: place + 1 });
  /** @type {(key: string) => (edition: Params, value: unknown) => void} */
  const write = (key) => (edition, value) => {
    const next = { target, points, [key]: value };
    edition.pies[place] = next.points === undefined ? next.target : next;
  };
  const remove = () => form.edit((edition) => edition.pies.splice(place, 1));
  const face = `pies.${target}.${points ?? target}`;
  return form.card({ key: `pies.${place}`, name, face, remove, small: true }, [
    captioned(
      t("lab.pie.target"),
      form.number(["pies", place], t("lab.pie.target"), { value: target, write: write("target") }),
    ),
    captioned(
      t("lab.points"),
      form.number(["pies", place, "points"], t("lab.points"), {
        usual: target,
        write: write("points"),
      }),
    ),
  ]);
}

/**
 * @param {Form} form
 * @param {string} id
 */
function plainCard(form, id) {
  const number = numberOf(id);
  const name = number ? t(`board.pie.say.${number.op}`, number) : t(`pie-splat.card.${id}`);
  const isNew = Boolean(number) && !(id in form.original.cards);
  const remove = isNew && (() => form.set(["cards", id], undefined));
  const path = typeof form.edition.cards[id] === "object" ? [id, "copies"] : [id];
  const key = `cards.${id}`;
  const caption = !(key in form.checked.faces) && name;
  return form.card(
    { key, name, remove, small: true },
    form.stepper(["cards", ...path], name, caption),
  );
}

/**
 * @param {Form} form
 * @param {string} id
 */
function choiceCard(form, id) {
  const key = `cards.${id}`;
  /** @type {{choices: string[], name?: string}} */
  const { choices, name = form.titleOf(key) } = form.edition.cards[id];
  const path = ["cards", id, "choices"];
  /** @type {(choice: string, place: number) => Sketch} */
  const choice = (choice, place) => {
    const label = t("lab.choice", { number: place + 1 });
    /** @type {(edition: Params, text: string) => void} */
    const write = (edition, text) => edition.cards[id].choices.splice(place, 1, text);
    return h(
      ".lab-line.lab-choice",
      { key: place },
      form.choice(
        `${key}.signs.${place}`,
        t("lab.choice.sign", { number: place + 1 }),
        choice[0],
        SIGNS,
        (edition, sign) => write(edition, sign + choice.slice(1)),
      ),
      form.number([...path, place], label, {
        value: choice.slice(1),
        write: (edition, number) => write(edition, choice[0] + number),
      }),
    );
  };
  const third =
    choices.length < MOST_CHOICES
      ? iconButton("plus", t("lab.choice.add"), {
          onclick: () => form.set(path, [...choices, "*2"]),
        })
      : iconButton("minus", t("lab.choice.drop"), {
          onclick: () => form.set(path, choices.slice(0, -1)),
        });
  const remove = () => form.set(["cards", id], undefined);
  return form.card(
    { key, name, gallery: "cards", remove },
    [
      form.text(["cards", id, "name"], t("lab.card.name"), name),
      form.stepper(["cards", id, "copies"], name, false),
    ],
    h(".lab-line.wraps", null, choices.map(choice), third),
  );
}

/** @param {Form} form */
function newCard(form) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function add(event) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const card = `${typed.get("sign")}${Number(plainDigits(String(typed.get("number"))))}`;
    event.currentTarget.reset();
    form.set(["cards", card], (Number(form.edition.cards[card]) || 0) + 1);
  }
  return h(
    "form",
    { class: "row lab-new", onsubmit: add },
    h(
      "select",
      { class: "input", name: "sign", "aria-label": t("lab.new_card.sign") },
      SIGNS.map(([value, shown]) => h("option", { value }, shown)),
    ),
    h("input", {
      class: "input lab-number",
      name: "number",
      inputmode: "numeric",
      pattern: "\\p{Nd}{1,9}",
      required: true,
      autocomplete: "off",
      "aria-label": t("lab.new_card.number"),
    }),
    button(t("lab.add_card"), { icon: "plus", type: "submit" }),
  );
}
