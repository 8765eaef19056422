/** A table's code, link and QR code. */

import { toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { needsServer, offers } from "../lib/needs-server.js";
import { phonesNotice } from "./machine.js";

/** @import { Invite } from "../lib/wire.js" */

const RETRY_MS = 2000;

/**
 * An element that fills itself in.
 * @param {string} code
 */
export function invitation(code) {
  if (!offers("phones")) return h("div", null, needsServer("phones"));
  const element = make(h("div", { class: "invite" }));
  const base = encodeURIComponent(document.baseURI);
  /** @type {() => Promise<unknown>} */
  const fill = () =>
    api(`api/tables/${code}/invite?base=${base}`).then(
      (sent) => render(element, parts(code, sent), !sent.reachable && phonesNotice(refill)),
      () => element.isConnected && setTimeout(fill, RETRY_MS),
    );
  // The button that had the focus is gone by then.
  const refill = () => fill().then(() => element.querySelector("button")?.focus());
  render(element, parts(code, null));
  fill();
  return element;
}

/** @param {string} code */
export function openInvite(code) {
  openDialog({
    title: t("page.invite"),
    body: [invitation(code), offers("phones") && h("p", { class: "muted" }, t("page.invite.late"))],
    actions: televisionLink(code),
  });
}

/** @param {string} code */
export function televisionLink(code) {
  return button(t("page.television"), { icon: "tv", href: `#/tv/${code}`, target: "_blank" });
}

/**
 * @param {string} code
 * @param {Invite | null} sent
 */
function parts(code, sent) {
  const letters = [...code].map((letter) => h("span", null, letter));
  const link = h("input", {
    class: "input",
    readonly: true,
    value: sent?.link ?? "",
    "aria-label": t("page.invite.link"),
    onfocus: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      event.currentTarget.select(),
  });
  return [
    h("div", { class: "qr" }, sent && h("img", { src: sent.qr, alt: t("page.invite.qr") })),
    h(
      "div",
      { class: "invite-code" },
      h("p", { class: "muted" }, t("page.invite.how")),
      h("p", { class: "code", translate: "no" }, letters),
    ),
    h(
      "div",
      { class: "invite-link" },
      link,
      iconButton("copy", t("page.invite.copy"), { onclick: copyLink }),
    ),
  ];
}

/**
 * Over plain HTTP there is no clipboard API, but a selection can still be copied.
 * @param {{currentTarget: HTMLElement}} event
 */
async function copyLink({ currentTarget }) {
  const field = /** @type {HTMLInputElement} */ (currentTarget.previousElementSibling);
  field.select();
  const copied = await (navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  toast(t(copied ? "page.invite.copied" : "page.invite.copy_yourself"));
}
