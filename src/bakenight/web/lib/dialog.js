/** Modal dialogs, on the browser's own <dialog>: it traps focus and gives it back. */

import { h, make, render } from "./dom.js";
import { holdFocus } from "./focus.js";
import { t } from "./i18n.js";
import { iconButton } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Dialog
 * @property {HTMLDialogElement} element
 * @property {() => void} close
 * @property {() => void} redraw Draw again whichever of `title`, `body` and `actions` are functions.
 * @property {Promise<void>} closed
 */

let opened = 0;

/**
 * @param {object} parts
 * @param {string | (() => string)} parts.title
 * @param {Child | (() => Child)} parts.body
 * @param {Child | (() => Child)} [parts.actions] Buttons that stay in sight below the body.
 * @param {string} [parts.className] "wide", or a class of your own.
 * @returns {Dialog}
 */
export function openDialog({ title, body, actions, className }) {
  const id = `dialog-${++opened}`;
  const keepFocus = holdFocus();
  const close = () => element.close();
  const content = make(h("div", { class: "dialog-content" }));
  const element = make(
    h("dialog", {
      class: ["dialog", className],
      "aria-labelledby": id,
      onmousedown: (/** @type {Event} */ event) => event.target === element && close(),
    }),
  );
  /** @param {Child | (() => Child)} part */
  const drawn = (part) => (typeof part === "function" ? part() : part);
  const redraw = () => {
    const buttons = drawn(actions);
    render(
      content,
      h(
        "div",
        { class: "dialog-head" },
        h("h2", { id }, drawn(title)),
        iconButton("close", t("page.close"), { onclick: close }),
      ),
      // Focusable, so that a long text can be scrolled by keyboard.
      h("div", { class: "dialog-body stack", tabindex: 0 }, drawn(body)),
      buttons && h("div", { class: "dialog-actions" }, buttons),
    );
  };
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    element.onclose = () => {
      element.remove();
      keepFocus();
      resolve();
    };
  });
  redraw();
  element.append(content);
  document.body.append(element);
  element.showModal();
  return { element, close, redraw, closed };
}

/**
 * Ask before something that cannot be undone.
 * @param {{title: string, text: string, yes: string}} words
 * @returns {Promise<boolean>}
 */
export async function confirmDialog({ title, text, yes }) {
  let agreed = false;
  const agree = () => {
    agreed = true;
    dialog.close();
  };
  const dialog = openDialog({
    title,
    body: h("p", null, text),
    actions: [
      h("button", { class: "btn", onclick: () => dialog.close() }, t("page.cancel")),
      h("button", { class: "btn primary", onclick: agree }, yes),
    ],
  });
  await dialog.closed;
  return agreed;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
