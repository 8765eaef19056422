/** A practice link and a worksheet, for a teacher with no class here or no server at all. */

import { levelPicker } from "../arithmetic/level-picker.js";
import { levelSlug } from "../arithmetic/levels.js";
import { toast } from "../lib/announce.js";
import { button, segments } from "../lib/controls.js";
import { h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const COUNTS = [10, 20, 30, 50];

/** Kept while she looks at a worksheet and comes back. */
const chosen = {
  level: /** @type {import("../arithmetic/levels.js").Level} */ ("to-20"),
  count: 20,
};

export function createLinkMaker() {
  const element = make(h(".stack"));

  /** @param {Partial<typeof chosen>} changes */
  function change(changes) {
    Object.assign(chosen, changes);
    draw();
  }

  /** @param {string} link */
  async function copy(link) {
    element.querySelector(/** @type {"input"} */ ("[name=link]"))?.select();
    // Without HTTPS there is no clipboard, and the link stays selected for her to copy.
    await navigator.clipboard?.writeText(link).then(
      () => toast(t("classes.link.copied")),
      () => {},
    );
  }

  function draw() {
    const place = `#/sums/${levelSlug(chosen.level)}`;
    const link = new URL(`${place}/${chosen.count}`, document.baseURI).href;
    render(
      element,
      h("p", null, t("classes.link.help")),
      levelPicker(t("classes.link.level"), {
        name: "link-level",
        value: chosen.level,
        onchange: (level) => change({ level }),
      }),
      segments(t("classes.homework.sums"), {
        name: "count",
        value: chosen.count,
        options: COUNTS.map((count) => [count, String(count)]),
        onchange: (count) => change({ count }),
      }),
      h("input.input", {
        name: "link",
        readonly: true,
        value: link,
        "aria-label": t("classes.link"),
      }),
      h(
        ".row",
        null,
        button(t("classes.link.copy"), {
          kind: "primary",
          icon: "copy",
          onclick: () => copy(link),
        }),
        button(t("classes.link.try"), { icon: "play", href: link }),
        button(t("classes.link.sheet"), { icon: "rules", href: `${place}/sheet` }),
      ),
    );
  }

  draw();
  return element;
}
