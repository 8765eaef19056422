/** What every screen shares: its top bar, its tab title and its way of saying that it failed. */

import { ApiError, isReachable, whenBack } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { art, h, make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { openSettings } from "./settings-dialog.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string | null} title */
export function setTitle(title) {
  document.title = title ? t("page.tab", { title }) : t("page.name");
}

/**
 * A 44 px bar with the way home, the screen's heading, any `tools` and the settings.
 * @param {string} title
 * @param {...Child} tools
 */
export function pageBar(title, ...tools) {
  const home = { href: "#/", "aria-label": t("page.home"), title: t("page.home") };
  return h(
    "header",
    { class: "bar" },
    h("a", { class: "icon-btn", ...home }, icon("home")),
    h("h1", { class: "bar-title", tabindex: -1 }, title),
    tools,
    settingsButton(),
  );
}

/** @param {string} [className] */
export function settingsButton(className) {
  const props = { class: ["icon-btn", className], onclick: openSettings };
  return iconButton("settings", t("page.settings"), props);
}

/**
 * A whole screen that says what went wrong.
 * @param {string} text
 */
export function problem(text) {
  return h(
    "div",
    { class: "splash", "data-key": "problem" },
    art("pie_splat/splat"),
    h("h1", null, t("page.error.title")),
    h("p", { role: "alert" }, text),
    h(
      "div",
      { class: "row" },
      button(t("page.home"), { kind: "primary", icon: "home", href: "#/" }),
      button(t("page.try_again"), { icon: "again", onclick: () => location.reload() }),
    ),
  );
}

/**
 * The same for a screen that could not be fetched. If the connection is to blame, the page loads
 * itself again once it is back: nothing less makes a browser ask again for code that failed.
 */
export function unreachable() {
  const error = new ApiError(0, {});
  const screen = make(problem(error.message));
  const reload = () => screen.isConnected && location.reload();
  isReachable().then((reachable) => reachable || whenBack(error, reload));
  return screen;
}

/** @param {string} [text] */
export function waiting(text) {
  return h(
    "div",
    { class: "splash", "data-key": "waiting" },
    art("common/logo"),
    h("h1", { class: "sr-only" }, t("page.name")),
    h("p", { role: "status" }, text),
  );
}

/**
 * Tells the style sheets what is on show, until the next screen. They could find out by `:has`, but
 * would then restyle the whole page at every change in it.
 * @param {...(string | false)} words
 */
export function setLook(...words) {
  const look = words.filter(Boolean).join(" ");
  const { dataset } = document.documentElement;
  if (dataset.look !== look) dataset.look = look;
}

/** Where a keyboard or a screen reader starts on a new screen. */
export function focusHeading() {
  const heading = document.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}
