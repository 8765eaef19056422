/** A preset reaction, as a face and a word. */

import { art, h } from "./dom.js";
import { t } from "./i18n.js";

/** @param {string} reaction */
export function reactionBubble(reaction) {
  const picture = art(`common/reaction-${reaction}`);
  return h("span", { class: "reaction" }, picture, t(`page.reaction.${reaction}`));
}
