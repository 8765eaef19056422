// How ingredients, cakes and animals look, and what they are called.

import { art, h } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { animalPicture, cakePicture, fruit, tint } from "./pictures.js";

/**
 * @import { Params } from "../lib/types.js"
 * @import { Counts, View } from "./types.js"
 */

/** @param {string[]} cards @returns {Counts} */
export function counted(cards) {
  /** @type {Counts} */
  const counts = Object.create(null);
  for (const card of cards) counts[card] = (counts[card] ?? 0) + 1;
  return counts;
}

/** The ingredients that are there at all, with their counts. @param {Counts} counts */
export function present(counts) {
  return Object.entries(counts).filter(([, count]) => count > 0);
}

/** A message's parameters, with any names that the edition gives. @param {View} view @param {Params} params */
export function named(view, params) {
  return {
    ingredient_name: view.ingredient_info[params.ingredient]?.name,
    animal_name: view.animal_info[params.animal]?.name,
    ...params,
  };
}

/** "4 kiwis and 2 mangoes". @param {View} view @param {Counts} counts */
export function inWords(view, counts) {
  return list(
    present(counts).map(([ingredient, count]) =>
      t("board.frenemy.some", named(view, { ingredient, count })),
    ),
  );
}

/** A cake's ingredients, the main one first. @param {View} view @param {string} cake */
export function recipe(view, cake) {
  return present(view.cake_info[cake].needs).sort((a, b) => b[1] - a[1]);
}

/** @param {View} view @param {string} cake */
export function cakeName(view, cake) {
  return t("board.frenemy.cake", { name: view.cake_info[cake].name });
}

/** What a cake is worth, if cakes differ in that. @param {View} view @param {string} cake */
export function ownPoints(view, cake) {
  const { points } = view.cake_info[cake];
  return Object.values(view.cake_info).some((other) => other.points !== points) ? points : null;
}

/** What is special about a cake in this edition, in sentences. @param {View} view @param {string} cake */
export function cakeNotes(view, cake) {
  const count = ownPoints(view, cake);
  const ingredient = view.cake_info[cake].type;
  return [
    ...(count === null ? [] : [t("board.frenemy.worth", { count })]),
    ...(view.cake_type_counts
      ? [t("board.frenemy.counts_as", named(view, { ingredient, count: 1 }))]
      : []),
  ];
}

/** The card that a cake counts as, where it does (F19). @param {View} view @param {string} cake */
export function countsAs(view, cake) {
  return (
    view.cake_type_counts && h("span.counts-as", {}, amount(view, view.cake_info[cake].type, "+1"))
  );
}

/** A cake in a score pile. @param {View} view @param {string} cake */
export function bakedCake(view, cake) {
  return h("span.baked-cake", { key: cake }, cakePicture(view, cake), countsAs(view, cake));
}

/** The ingredient that an animal's goal is about, if it is about one. @param {View} view @param {string} animal */
export function favourite(view, animal) {
  const { of } = view.animal_info[animal];
  return ["ingredients", "kinds", "cakes"].includes(of) ? null : of;
}

/** A small picture and a number. @param {View} view @param {string} ingredient @param {string | number} count */
export function amount(view, ingredient, count) {
  return h("span.amount", { key: ingredient }, fruit(view, ingredient), h("b", {}, count));
}

/** A name is made smaller rather than let out of its card. @param {string} name */
function cardName(name) {
  const letters = Math.max(...name.split(" ").map((word) => word.length), name.length / 2);
  return h("span.card-name", { style: { "--letters": letters } }, name);
}

/** @param {View} view @param {string} ingredient */
export function ingredientFace(view, ingredient) {
  return h(
    "span.card-face.ingredient-card",
    { style: tint(view, ingredient) },
    fruit(view, ingredient, "card-picture"),
    cardName(t("board.frenemy.ingredient", named(view, { ingredient }))),
  );
}

/** @param {View} view @param {string} animal */
export function animalFace(view, animal) {
  return h(
    "span.card-face.animal-card",
    {},
    art(animalPicture(view, animal), { class: "card-picture" }),
    cardName(t("board.frenemy.animal.name", named(view, { animal }))),
  );
}

export function cardBack() {
  return h("span.card-back", {}, art("frenemy/back"));
}
