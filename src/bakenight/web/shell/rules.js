/** The rules in our own words, as this table's edition plays them. */

import { speak, stopSpeaking, toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { button, disclosure } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { message, t } from "../lib/i18n.js";

/** @import { Message } from "../lib/types.js" */

/** More differences than this are folded away, so that they never bury what comes next. */
const MOST_DIFFERENCES = 5;

let opening = false;

/**
 * @param {string} game
 * @param {string} [code] A table's; without it, the standard game's.
 */
export async function openRules(game, code) {
  if (opening) return;
  opening = true;
  try {
    /** @type {{rules: Message[], differences: Message[]}} */
    const sent = await api(code ? `api/tables/${code}/rules` : `api/games/${game}/rules`);
    const rules = sent.rules.map((rule) => message(rule));
    const changes = differences(sent.differences);
    const steps = h(
      "ol.plain.rules",
      null,
      rules.map((rule) => h("li", null, rule)),
    );
    openDialog({
      title: t("page.rules.title", { game }),
      className: "wide",
      body: h(
        ".stack",
        null,
        sent.differences.length > MOST_DIFFERENCES ? [steps, changes] : [changes, steps],
      ),
      actions: button(t("page.say_aloud"), {
        icon: "speak",
        onclick: () => speak(rules.join(" ")),
      }),
    }).closed.then(stopSpeaking);
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  } finally {
    opening = false;
  }
}

/** @param {Message[]} changes */
export function differences(changes) {
  const items = changes.map((change) => h("li", null, message(change)));
  if (items.length > MOST_DIFFERENCES) {
    const title = t("page.differences.many", { count: items.length });
    return h(".differences", { key: "folded" }, disclosure(title, h("ul", null, items)));
  }
  return (
    items.length > 0 &&
    h(
      "div",
      { class: "notice differences", "data-key": "differences" },
      h("h3", null, t("page.differences")),
      h("ul", null, items),
    )
  );
}
