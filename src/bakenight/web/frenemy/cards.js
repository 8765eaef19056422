// How ingredients, cakes and animals look, and what they are called.

import { art, h } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";

/** @import { Counts, View } from "./types.js" */

/** The cakes with a picture of their own. Any other is drawn from its type. */
const PICTURED = [
  "blueberry-cheesecake",
  "blueberry-crumble",
  "chocolate-brownie",
  "chocolate-gateau",
  "kiwi-pavlova",
  "kiwi-tart",
  "mango-layer-cake",
  "mango-mousse",
  "strawberry-roll",
  "strawberry-shortcake",
];

/** @param {string[]} cards @returns {Counts} */
export function counted(cards) {
  /** @type {Counts} */
  const counts = {};
  for (const card of cards) counts[card] = (counts[card] ?? 0) + 1;
  return counts;
}

/** The ingredients that are there at all, with their counts. @param {Counts} counts */
export function present(counts) {
  return Object.entries(counts).filter(([, count]) => count > 0);
}

/**
 * What `needs` asks for beyond your hand.
 * @param {View} view
 * @param {Counts} needs
 * @returns {Counts}
 */
export function beyondHand(view, needs) {
  const held = counted(view.hand);
  const short = Object.entries(needs).map(([name, n]) => [name, n - (held[name] ?? 0)]);
  return Object.fromEntries(present(Object.fromEntries(short)));
}

/** "4 kiwis and 2 mangoes". @param {Counts} counts */
export function inWords(counts) {
  return list(
    present(counts).map(([ingredient, count]) => t("board.frenemy.some", { ingredient, count })),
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

/** @param {View} view @param {string} cake @param {string} [className] */
export function cakePicture(view, cake, className) {
  const picture = PICTURED.includes(cake) ? cake : `generic-${view.cake_info[cake].type}`;
  return art(`frenemy/cake-${picture}`, { class: className });
}

/** @param {string} ingredient @param {string} [className] */
export function fruit(ingredient, className = "fruit") {
  return art(`frenemy/ingredient-${ingredient}`, { class: className });
}

/** A small picture and a number. @param {string} ingredient @param {string | number} count */
export function amount(ingredient, count) {
  return h("span.amount", { key: ingredient }, fruit(ingredient), h("b", {}, count));
}

/** @param {string} ingredient */
export function ingredientFace(ingredient) {
  return h(
    "span.card-face.ingredient-card",
    { class: ingredient },
    fruit(ingredient, "card-picture"),
    h("span.card-name", {}, t("board.frenemy.ingredient", { ingredient })),
  );
}

/** @param {string} animal */
export function animalFace(animal) {
  return h(
    "span.card-face.animal-card",
    {},
    art(`frenemy/animal-${animal}`, { class: "card-picture" }),
    h("span.card-name", {}, t(`frenemy.animal.${animal}`)),
  );
}

export function cardBack() {
  return h("span.card-back", {}, art("frenemy/back"));
}
