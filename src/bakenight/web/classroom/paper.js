/** What a teacher prints for her pupils: their cards, and worksheets. */

import { worksheetPages } from "../arithmetic/worksheet.js";
import { button } from "../lib/controls.js";
import { art, h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { faceOf } from "../lib/players.js";
import { phonesNotice } from "../shell/machine.js";
import { baseQuery, warning } from "./common.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { PupilCard } from "../lib/wire.js" */

const PATIENCE_MS = 60_000;

/**
 * @param {import("./types.js").TeacherFeed} feed
 * @param {string[]} rest "cards", perhaps with a pupil's id, or the worksheets for "class" or "each".
 * @returns {import("./types.js").Tab}
 */
export function createPaper(feed, [what, id]) {
  const drawn = make(h(".page.paper"));
  const { code, name } = feed.doc;

  async function cards() {
    const body = { pupils: id ? [Number(id)] : null };
    /** @type {PupilCard[]} */
    const made = (await feed.post(`cards?${baseQuery()}`, body)).cards;
    // A card with this computer's own name for itself would open nothing on any other.
    const onlyHere = made.some(({ reachable }) => !reachable);
    return [
      onlyHere && h(".only-screen", null, phonesNotice(load)),
      h(
        "ul.plain.pupil-cards",
        null,
        made.map((each) => card(name, each)),
      ),
    ];
  }

  async function worksheets() {
    const query = `each=${what === "each"}&seed=${Math.floor(Math.random() * 1e9)}`;
    return worksheetPages((await feed.get(`worksheets?${query}`, PATIENCE_MS)).worksheets, name);
  }

  /** @param {Child} [pages] @param {string} [problem] */
  function draw(pages, problem = "") {
    const tools = h(
      ".row.only-screen",
      null,
      button(t("classes.tab.homework"), { icon: "back", href: `#/class/${code}/homework` }),
      button(t("classes.print"), { kind: "primary", disabled: !pages, onclick: () => print() }),
      what !== "cards" && button(t("classes.worksheets.again"), { icon: "again", onclick: load }),
    );
    render(drawn, tools, warning(problem), pages);
  }

  async function load() {
    try {
      draw(await (what === "cards" ? cards() : worksheets()));
    } catch (error) {
      draw(null, /** @type {Error} */ (error).message);
    }
  }

  draw();
  load();
  return () => drawn;
}

/** @param {string} className @param {PupilCard} card */
function card(className, { id, name, face, qr, link }) {
  return h(
    "li",
    { key: id },
    h(".who", null, faceOf(face), h("b", null, name), h("span", null, className)),
    h("img.card-code", { src: qr, alt: t("page.invite.qr") }),
    h("p", null, art("common/logo"), t("classes.cards.how")),
    h("small", { translate: "no" }, link),
  );
}
