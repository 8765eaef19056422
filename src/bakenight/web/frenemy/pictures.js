// Which picture stands for an ingredient, a cake or an animal, in any edition.

import { art, svg } from "../lib/dom.js";
import { orOwn } from "../lib/own-pictures.js";

/** @import { Looks, View } from "./types.js" */

/** The ingredients that have a picture, each with the tint that goes behind it. */
const TINTS = new Map([
  ["strawberry", "#ffd9df"],
  ["blueberry", "#d6dcfb"],
  ["kiwi", "#dcf0bd"],
  ["mango", "#ffe7ae"],
  ["chocolate", "#ecd5c3"],
  ["apple", "#c9efd4"],
  ["banana", "#fff3a6"],
  ["cherry", "#fbc9e4"],
  ["honey", "#f3e2b8"],
  ["lemon", "#f1f7b5"],
  ["orange", "#ffd7b0"],
  ["peach", "#ffe0d4"],
  ["pineapple", "#c8eeea"],
]);
const OTHER_TINTS = ["#e6dcf7", "#cfe8fa", "#e4e4e4", "#f5d5f0"];

const ANIMALS = [
  ...["shiba", "cat", "rabbit", "capybara", "tanuki", "otter", "fox"],
  ...["bear", "frog", "hedgehog", "koala", "owl", "panda", "penguin", "pig"],
];

const CAKES = [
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

/**
 * The picture that a card asks for, or else the one named like it; undefined if `drawn` has neither.
 * @param {Iterable<string>} drawn
 * @param {string} id
 * @param {Looks} [looks]
 */
function chosen(drawn, id, looks) {
  const names = [...drawn];
  return [looks?.picture ?? "", id].find((name) => names.includes(name));
}

/** @param {View} view @param {string} ingredient */
function drawnAs(view, ingredient) {
  return chosen(TINTS.keys(), ingredient, view.ingredient_info[ingredient]);
}

/** The style that colours an ingredient's card. @param {View} view @param {string} ingredient */
export function tint(view, ingredient) {
  const place = Math.max(Object.keys(view.ingredient_info).indexOf(ingredient), 0);
  const other = OTHER_TINTS[place % OTHER_TINTS.length];
  return { "--pale": TINTS.get(drawnAs(view, ingredient) ?? "") ?? other };
}

/** @param {View} view @param {string} ingredient @param {string} [className] */
export function fruit(view, ingredient, className = "fruit") {
  const name = drawnAs(view, ingredient);
  const picture = orOwn(`frenemy/ingredient-${name ?? "other"}`, view.ingredient_info[ingredient]);
  if (picture !== "frenemy/ingredient-other") return art(picture, { class: className });
  // Any other comes in a sack, with a label that tells it from the other sacks.
  const letters = [...(view.ingredient_info[ingredient]?.name ?? ingredient)].slice(0, 2);
  const label = letters[0].toUpperCase() + (letters[1] ?? "");
  const fill = tint(view, ingredient)["--pale"];
  return svg(
    "svg",
    { class: [className, "sack"], viewBox: "0 0 100 100", "aria-hidden": true },
    svg("image", { href: "art/frenemy/ingredient-other.svg", width: 100, height: 100 }),
    svg("rect", { x: 12, y: 40, width: 76, height: 48, rx: 14, fill }),
    svg("text", { x: 50, y: 78, "font-size": /^[ -ӿ]+$/.test(label) ? 42 : 34 }, label),
  );
}

/** A cake with no picture of its own is a cupcake. @param {View} view @param {string} cake @param {string} [className] */
export function cakePicture(view, cake, className) {
  const info = view.cake_info[cake];
  const topping = chosen(TINTS.keys(), "", info) ?? drawnAs(view, info.type) ?? "other";
  const shipped = `frenemy/cake-${chosen(CAKES, cake, info) ?? `generic-${topping}`}`;
  return art(orOwn(shipped, info), { class: className });
}

/** As a name for `art`. @param {View} view @param {string} animal */
export function animalPicture(view, animal) {
  const info = view.animal_info[animal];
  return orOwn(`frenemy/animal-${chosen(ANIMALS, animal, info) ?? "other"}`, info);
}
