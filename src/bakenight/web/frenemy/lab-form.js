/** Frenemy's part of the Lab page: rules, ingredients and recipes. */

import { button, toggle } from "../lib/controls.js";
import { art, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";

/** @import { Form } from "../lab/form.js" */

/** @type {import("../lab/types.js").Fields} */
export function fields(form) {
  const { cakes, rules } = form.edition;
  const ingredients = Object.keys(form.original.ingredients);
  return [
    form.section(
      "rules",
      t("lab.rules"),
      form.rules(),
      toggle(t("lab.rule.cake_type_counts"), {
        name: "rules.cake_type_counts",
        value: rules.cake_type_counts,
        onchange: (on) => form.set(["rules", "cake_type_counts"], on),
      }),
    ),
    form.section(
      "ingredients",
      t("lab.ingredients"),
      h(
        "div",
        { class: "lab-grid wide" },
        ingredients.map((name) => form.stepper(["ingredients", name], called(name), fruit(name))),
      ),
    ),
    form.section(
      "cakes",
      t("lab.cakes", { count: Object.keys(cakes).length }),
      h(
        "div",
        { class: "lab-grid wide" },
        Object.keys(cakes).map((id) => recipe(form, id, ingredients)),
      ),
      h("div", null, button(t("lab.add_cake"), { icon: "plus", onclick: () => addCake(form) })),
    ),
  ];
}

/**
 * @param {Form} form
 * @param {string} id
 * @param {string[]} ingredients
 */
function recipe(form, id, ingredients) {
  const cake = form.edition.cakes[id];
  const name = cake.name || id;
  /** @param {string} key */
  const typed = (key) => (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    form.set(["cakes", id, key], event.currentTarget.value);
  return h(
    "div",
    { class: "lab-recipe", role: "group", "aria-label": name, "data-key": id },
    h("input", {
      class: "input",
      name: `cakes.${id}.name`,
      value: cake.name,
      autocomplete: "off",
      "aria-label": t("lab.cake.name"),
      oninput: typed("name"),
    }),
    iconButton("close", t("lab.remove", { name }), {
      onclick: () => form.set(["cakes", id], undefined),
    }),
    h(
      "div",
      { class: "lab-needs" },
      ingredients.map((ingredient) =>
        h(
          "label",
          null,
          fruit(ingredient),
          form.number(["cakes", id, "needs", ingredient], called(ingredient)),
        ),
      ),
    ),
    form.edition.rules.cake_type_counts &&
      h(
        "select",
        {
          class: "input",
          value: cake.type,
          "aria-label": t("lab.cake.type"),
          onchange: typed("type"),
        },
        ingredients.map((ingredient) => h("option", { value: ingredient }, called(ingredient))),
      ),
  );
}

/** @param {Form} form */
function addCake(form) {
  const { cakes } = form.edition;
  let number = Object.keys(cakes).length + 1;
  while (`cake-${number}` in cakes) number += 1;
  const model = structuredClone(
    Object.values(cakes).at(-1) ?? Object.values(form.original.cakes)[0],
  );
  form.set(["cakes", `cake-${number}`], { ...model, name: t("lab.new_cake", { number }) });
}

/** @param {string} ingredient */
function called(ingredient) {
  return t(`frenemy.ingredient.${ingredient}`, { count: 2 });
}

/** @param {string} ingredient */
function fruit(ingredient) {
  return art(`frenemy/ingredient-${ingredient}`);
}
