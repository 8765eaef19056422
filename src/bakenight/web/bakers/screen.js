/** A baker's screens: #/baker/shelf, games, practice, care/ID and open/TOKEN. */

import { toast } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { art, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadModule, needStyles } from "../lib/preload.js";
import { pageBar, setTitle, waiting } from "../shell/bar.js";
import { askBaker } from "../shell/name-form.js";
import { showScreen } from "../shell/router.js";
import { adoptBaker, currentBaker, deviceBakers } from "./device.js";

/** @import { Leave } from "../lib/types.js" */

needStyles(import.meta.url, "bakers");
/** @typedef {(root: HTMLElement, baker: import("./device.js").Baker) => Promise<Leave | void>} Part */

/** Each is a module here, whose `show` is a `Part`. */
const PARTS = ["shelf", "games", "practice", "care"];

/** @type {import("../lib/types.js").Show} */
export async function show(root, [part = "shelf", which]) {
  render(root, waiting());
  if (part === "open") return open(root, which ?? "");
  const baker = which ? deviceBakers().find(({ id }) => id === which) : currentBaker();
  if (!PARTS.includes(part) || (which && !baker)) throw new Error(t("page.error.no_page"));
  if (!baker) return meet(root, t(`bakers.${part}`));
  const screen = await loadModule(`bakers/${part}.js`);
  if (root.isConnected) return screen.show(root, baker);
}

/**
 * @param {HTMLElement} root
 * @param {string} token
 */
async function open(root, token) {
  const { name } = await adoptBaker(token);
  // The key is not left in the address, or behind the Back button.
  if (root.isConnected) location.replace("#/");
  toast(t("bakers.hello", { name }));
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 */
function meet(root, title) {
  const words = { title: t("bakers.who"), yes: t("bakers.new.yes"), own: true };
  const onclick = () => askBaker(words, showScreen);
  setTitle(title);
  const ask = button(t("bakers.who"), { kind: "primary big", icon: "smile", onclick });
  render(root, pageBar(title), h(".splash", null, art("common/chef-0"), ask));
  onclick();
}
