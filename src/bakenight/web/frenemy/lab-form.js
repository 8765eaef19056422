/** Frenemy's part of the Lab page: ingredients, cakes, animals and rules. */

import { button, toggle } from "../lib/controls.js";
import { art, h } from "../lib/dom.js";
import { message, t } from "../lib/i18n.js";
import { captioned } from "../workshop/form.js";
import { newId, openGallery, orNameIt } from "../workshop/gallery.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { Form } from "../workshop/form.js" */
/** @import { Message, Params } from "../lib/types.js" */

const GOALS = ["most", "fewest", "at_least"];
const MEASURES = ["ingredients", "kinds", "cakes"];
const NEW_COPIES = 14;
const NEW_NEED = 4;

/** @type {import("../workshop/types.js").Fields} */
export function fields(form) {
  const { ingredients, cakes, rules } = form.edition;
  const animals = Object.keys(form.edition.animals).filter((id) => form.edition.animals[id]);
  /**
   * @param {string[]} ids
   * @param {(form: Form, id: string) => Sketch} card
   * @param {string} label
   * @param {(form: Form) => void} add
   */
  const cards = (ids, card, label, add) => [
    h(
      ".lab-grid.wide",
      null,
      ids.map((id) => card(form, id)),
    ),
    h("div", null, button(t(label), { icon: "plus", onclick: () => add(form) })),
  ];
  return [
    form.section(
      "ingredients",
      t("lab.ingredients"),
      cards(Object.keys(ingredients), ingredientCard, "lab.add_ingredient", addIngredient),
    ),
    form.section(
      "cakes",
      t("lab.cakes", { count: Object.keys(cakes).length }),
      cards(Object.keys(cakes), cakeCard, "lab.add_cake", addCake),
    ),
    form.section(
      "animals",
      t("lab.animals", { count: animals.length }),
      cards(animals, animalCard, "lab.add_animal", addAnimal),
    ),
    form.section(
      "rules",
      t("lab.rules"),
      form.rules(),
      toggle(t("edition.key.rules.cake_type_counts"), {
        name: "rules.cake_type_counts",
        value: rules.cake_type_counts,
        onchange: (on) => form.set(["rules", "cake_type_counts"], on),
      }),
    ),
  ];
}

/**
 * @param {Form} form
 * @param {string} id
 */
function ingredientCard(form, id) {
  const key = `ingredients.${id}`;
  const name = called(form, id);
  const remove = () =>
    form.edit((edition) => {
      if (id in form.original.ingredients) edition.ingredients[id].copies = 0;
      else delete edition.ingredients[id];
      for (const cake of Object.values(edition.cakes)) setNeed(cake, id, 0, true);
    });
  return form.card({ key, name, gallery: "ingredients", remove }, [
    form.text(["ingredients", id, "name"], t("lab.card.name"), name),
    form.stepper(["ingredients", id, "copies"], name, false),
  ]);
}

/**
 * @param {Form} form
 * @param {string} id
 */
function cakeCard(form, id) {
  const { cakes, rules } = form.edition;
  const key = `cakes.${id}`;
  const ingredients = inDeck(form, ...Object.keys(cakes[id].needs), cakes[id].type);
  /** @param {string} ingredient */
  const need = (ingredient) =>
    h(
      "label",
      { key: ingredient },
      art(form.checked.faces[`ingredients.${ingredient}`]?.picture ?? "frenemy/ingredient-other"),
      form.number(["cakes", id, "needs", ingredient], called(form, ingredient), {
        write: (edition, count) => setNeed(edition.cakes[id], ingredient, count),
      }),
    );
  const remove = () => form.set(["cakes", id], undefined);
  // A shipped cake's name is English in its file.
  const usual =
    cakes[id].name === form.original.cakes[id]?.name && form.draft.now.original.faces[key];
  const name = usual ? message(/** @type {Message} */ (usual.title)) : (cakes[id].name ?? "");
  return form.card(
    { key, name: name || id, gallery: "cakes", remove },
    [
      form.text(["cakes", id, "name"], t("lab.cake.name"), undefined, name),
      points(form, ["cakes", id], rules.cake_points),
      rules.cake_type_counts &&
        form.choice(
          `${key}.type`,
          t("lab.cake.type"),
          cakes[id].type,
          ingredients.map((ingredient) => [ingredient, called(form, ingredient)]),
          (edition, type) => Object.assign(edition.cakes[id], { type }),
        ),
    ],
    h(".lab-needs", null, ingredients.map(need)),
  );
}

/**
 * A cake's type follows its main ingredient, unless it was given another.
 * @param {Params} cake
 * @param {string} ingredient
 * @param {unknown} count
 * @param {boolean} [isGone] Whether the ingredient leaves the game.
 */
function setNeed(cake, ingredient, count, isGone) {
  /** @param {string} name */
  const need = (name) => Number(cake.needs[name]) || 0;
  const main = () =>
    Object.keys(cake.needs).reduce((a, b) => (need(b) > need(a) ? b : a), cake.type);
  const follows = main() === cake.type || (isGone && cake.type === ingredient);
  if (count === 0) delete cake.needs[ingredient];
  else cake.needs[ingredient] = count;
  if (follows) cake.type = main();
  if (isGone && cake.type === ingredient) delete cake.type;
}

/**
 * @param {Form} form
 * @param {string} id
 */
function animalCard(form, id) {
  const animal = form.edition.animals[id];
  const key = `animals.${id}`;
  const name = animal.name || form.titleOf(key);
  const things = [
    ...inDeck(form, animal.of).map((ingredient) => [ingredient, called(form, ingredient)]),
    ...MEASURES.map((measure) => [measure, t(`lab.animal.of.${measure}`)]),
  ];
  const goals = GOALS.map((goal) => [goal, t(`lab.animal.goal.${goal}`)]);
  const remove = () => form.set(["animals", id], id in form.original.animals ? false : undefined);
  return form.card(
    { key, name, gallery: "animals", remove },
    [
      form.text(["animals", id, "name"], t("lab.card.name"), name),
      points(form, ["animals", id], form.edition.rules.objective_points),
    ],
    h(
      ".lab-line",
      null,
      form.choice(`${key}.goal`, t("lab.animal.goal"), animal.goal, goals, (edition, goal) => {
        const { count, ...rest } = edition.animals[id];
        edition.animals[id] = { ...rest, goal, ...(goal === "at_least" && { count: count ?? 2 }) };
      }),
      animal.goal === "at_least" && form.number(["animals", id, "count"], t("lab.animal.count")),
      form.choice(`${key}.of`, t("lab.animal.of"), animal.of, things, (edition, of) =>
        Object.assign(edition.animals[id], { of }),
      ),
    ),
  );
}

/**
 * @param {Form} form
 * @param {string[]} card
 * @param {unknown} usual
 */
function points(form, card, usual) {
  return captioned(t("lab.points"), form.number([...card, "points"], t("lab.points"), { usual }));
}

/** @param {Form} form */
function addIngredient(form) {
  const { ingredients } = form.edition;
  const spare = form.pictures("ingredients").filter(({ name }) => !ingredients[name]?.copies);
  openGallery(
    t("lab.add_ingredient"),
    spare,
    ({ name }) => form.set(["ingredients", name], { ...ingredients[name], copies: NEW_COPIES }),
    orNameIt((name) =>
      form.set(["ingredients", newId(name, "treat", ingredients)], { copies: NEW_COPIES, name }),
    ),
  );
}

/** @param {Form} form */
function addCake(form) {
  const { cakes } = form.edition;
  let number = Object.keys(cakes).length + 1;
  while (`cake-${number}` in cakes) number += 1;
  const type = newest(form);
  const name = t("lab.new_cake", { number });
  form.set(["cakes", `cake-${number}`], { name, type, needs: { [type]: NEW_NEED } });
}

/** @param {Form} form */
function addAnimal(form) {
  const { animals, cakes } = form.edition;
  const isBaked = Object.values(cakes).some((cake) => cake.needs[newest(form)]);
  const goal = { goal: "most", of: isBaked ? newest(form) : "cakes" };
  openGallery(
    t("lab.add_animal"),
    form.pictures("animals").filter(({ name }) => !animals[name]),
    ({ name }) => form.set(["animals", name], form.original.animals[name] || goal),
    orNameIt((name) => form.set(["animals", newId(name, "animal", animals)], { ...goal, name })),
  );
}

/**
 * The ingredients that have cards, and any others named.
 * @param {Form} form
 * @param {...string} named
 */
function inDeck({ edition: { ingredients } }, ...named) {
  return Object.keys(ingredients).filter(
    (id) => ingredients[id].copies !== 0 || named.includes(id),
  );
}

/** @param {Form} form */
function newest(form) {
  return inDeck(form).at(-1) ?? Object.keys(form.edition.ingredients)[0];
}

/**
 * @param {Form} form
 * @param {string} ingredient
 */
function called(form, ingredient) {
  return form.edition.ingredients[ingredient].name || form.titleOf(`ingredients.${ingredient}`);
}
