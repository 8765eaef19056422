/** How lessons run, the teacher's key, and the end of a class. */

import { panel } from "../arithmetic/report.js";
import { menu } from "../lib/api.js";
import { button, segments, textField, toggle } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { h, make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { editionChoice } from "../shell/edition-choice.js";
import { forgetClass } from "../shell/my-classes.js";
import { submitted } from "./common.js";
import { createKey } from "./key.js";
import { keptFor } from "./privacy.js";

/** @import { Tab, TeacherFeed } from "./types.js" */

const SWITCHES = /** @type {const} */ (["practice", "hints", "suggested_words_only", "own_names"]);
const PATIENCE = [60, 90, 180, 0];
const BY_LEVEL = "by-level";

/**
 * @param {TeacherFeed} feed
 * @returns {Tab}
 */
export function createSetUp(feed) {
  const key = createKey(feed);
  const { code, name } = feed.doc;
  const nameField = make(
    h("div", null, textField(t("classes.name"), { name: "name", value: name })),
  );

  /** @param {"forget" | "delete"} what */
  async function part(what) {
    const title = t(`classes.${what}`);
    const text = t(`classes.${what}.text`, { name: feed.doc.name });
    if (!(await confirmDialog({ title, text, yes: title }))) return;
    if (what === "delete" && !(await feed.act("delete"))) return;
    feed.close();
    forgetClass(code);
    location.hash = "#/";
  }

  /** @param {keyof TeacherFeed["doc"]["settings"]} name @param {[unknown, string][]} options */
  const choice = (name, options) =>
    segments(t(`classes.set.${name}`), {
      name,
      value: feed.doc.settings[name],
      options,
      onchange: (value) => feed.act("settings", { [name]: value }),
    });

  /** @param {(typeof SWITCHES)[number]} name */
  const onOrOff = (name) =>
    toggle(t(`classes.set.${name}`), {
      name,
      value: feed.doc.settings[name],
      onchange: (on) => feed.act("settings", { [name]: on }),
    });

  function cards() {
    const { settings, levels } = feed.doc;
    const game = menu.games.find(({ id }) => id === settings.game);
    if (!game) return null;
    const hasLevels = game.editions.some(({ id }) => levels.includes(id));
    const byLevel = hasLevels ? [{ id: BY_LEVEL, name: t("classes.set.by_level") }] : [];
    const edition = settings.edition === BY_LEVEL && !hasLevels ? "standard" : settings.edition;
    return editionChoice(
      { ...game, editions: [...byLevel, ...game.editions] },
      { edition, edition_name: settings.edition_name ?? undefined },
      (chosen) => feed.act("settings", { edition: chosen }),
    );
  }

  return () =>
    h(
      ".page.narrow.set-up",
      null,
      panel(
        t("classes.set"),
        h("p.muted", null, t("classes.set.help")),
        choice(
          "game",
          menu.games.map(({ id }) => [id, t(`game.${id}`)]),
        ),
        cards(),
        choice(
          "table_size",
          [2, 3, 4].map((size) => [size, String(size)]),
        ),
        choice(
          "maths",
          ["type", "hide", "show"].map((way) => [way, t(`classes.set.maths.${way}`)]),
        ),
        choice(
          "patience",
          PATIENCE.map((count) => [
            count,
            count ? t("classes.seconds", { count }) : t("classes.never"),
          ]),
        ),
        SWITCHES.map(onOrOff),
      ),
      panel(t("classes.key"), h("p", null, t("classes.key.help")), key.whole()),
      panel(
        t("classes.this"),
        h(
          "form.renaming",
          { onsubmit: submitted((fields) => feed.act("name", fields)) },
          nameField,
          button(t("classes.rename"), { type: "submit" }),
        ),
        h("p", null, keptFor()),
        h("a.small-link", { href: "#/class/privacy" }, t("classes.privacy")),
        h(
          ".row",
          null,
          button(t("classes.forget"), { icon: "leave", onclick: () => part("forget") }),
          button(t("classes.delete"), { kind: "danger", onclick: () => part("delete") }),
        ),
      ),
    );
}
