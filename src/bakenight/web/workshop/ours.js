/** "Our editions" in the Lab, to save, open, send or remove; and drafts from other tabs. */

import { toast } from "../lib/announce.js";
import { button, textField } from "../lib/controls.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { dropEdition, keepEdition, ourEditions } from "../lib/our-editions.js";
import { alike, check } from "./draft.js";
import { downloadEdition } from "./files.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { Params } from "../lib/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Kept } from "./kept-drafts.js" */

/**
 * @param {Params} edition
 * @param {(name: string) => void} saved
 */
export function saveAsOurs(edition, saved) {
  let typed = edition.name;
  let trouble = "";
  const name = () => typed.trim().replace(/\s+/g, " ");
  const replaces = () =>
    ourEditions(edition.game).some((kept) => kept.name === name() && !alike(kept, edition));
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const chosen = name();
    if (!chosen) return;
    try {
      await keepEdition({ ...edition, name: chosen });
    } catch (error) {
      trouble = /** @type {Error} */ (error).message;
      return dialog.redraw();
    }
    dialog.close();
    toast(t("lab.saved", { name: chosen }));
    saved(chosen);
  }
  /** @param {{currentTarget: HTMLInputElement}} event */
  function oninput(event) {
    typed = event.currentTarget.value;
    dialog.redraw();
  }
  const dialog = openDialog({
    title: t("lab.save.title"),
    body: () =>
      h(
        "form.stack",
        { id: "lab-save", onsubmit },
        textField(t("lab.name"), {
          name: "saved",
          value: typed,
          required: true,
          maxlength: 60,
          oninput,
        }),
        h(
          "p",
          { class: trouble || replaces() ? "notice" : "muted", role: "status" },
          trouble || t(replaces() ? "lab.save.replaces" : "lab.save.help", { name: name() }),
        ),
      ),
    actions: () =>
      button(t(replaces() ? "lab.save.replace" : "lab.save"), {
        kind: "primary",
        type: "submit",
        form: "lab-save",
      }),
  });
}

/**
 * @param {string} game
 * @param {(edition: Params) => void} open
 */
export function ourShelf(game, open) {
  /** @param {Params} edition */
  function row(edition) {
    const { name } = edition;
    async function remove() {
      const title = t("lab.remove", { name });
      if (await confirmDialog({ title, text: t("lab.ours.remove"), yes: t("lab.ours.remove.yes") }))
        await dropEdition(edition).catch((error) => toast(error.message));
    }
    return h(
      "li",
      { key: name },
      button(name, { onclick: () => open(edition) }),
      iconButton("download", t("lab.ours.send", { name }), {
        onclick: async () => downloadEdition(await check(edition)),
      }),
      iconButton("close", t("lab.remove", { name }), { onclick: remove }),
    );
  }
  return shelf("ours", ourEditions(game).map(row));
}

/**
 * @param {Draft} draft
 * @param {() => void} changed
 */
export function otherDrafts(draft, changed) {
  /** @type {(other: Kept, place: number) => Sketch} */
  function row(other, place) {
    const name = other.edition.name || t("lab.my_edition");
    async function remove() {
      const title = t("lab.remove", { name });
      const words = { title, text: t("lab.drafts.remove"), yes: t("lab.ours.remove.yes") };
      if (await confirmDialog(words)) draft.kept.discard(other);
      changed();
    }
    return h(
      "li",
      { key: place },
      button(name, { onclick: () => draft.swapFor(other).then(changed) }),
      iconButton("close", t("lab.remove", { name }), { onclick: remove }),
    );
  }
  return shelf("drafts", draft.others.map(row));
}

/**
 * @param {"ours" | "drafts"} key
 * @param {Sketch[]} rows
 */
function shelf(key, rows) {
  const parts = [h("h2", null, t(`lab.${key}`)), h("ul.stack.lab-ours", null, rows)];
  return rows.length > 0 && h("section.panel.stack", { key }, parts);
}
