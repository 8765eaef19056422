/** The classes, bakers and invitations on the owner's page. */

import { api } from "../lib/api.js";
import { button, textField } from "../lib/controls.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { h, make, render } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { faceOf } from "../lib/players.js";
import { phonesNotice } from "../shell/machine.js";
import { forgetClass, keepClass, myClasses } from "../shell/my-classes.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Invite, KeyLink } from "../lib/wire.js" */
/** @import { Office } from "./screen.js" */
/** @typedef {{currentTarget: HTMLInputElement}} Typing */

const ROWS_SHOWN = 12;

/** @param {Office} office */
export function classList(office) {
  // One that is damaged has no name, and can still be deleted.
  const classes = office.holdings.classes.map((one) => ({ ...one, name: one.name || one.code }));
  return list(office, "classes", classes, ({ code, name, pupils, last_used }) => {
    const open = async () => {
      const spare = await office.act(`classes/${code}/open`);
      if (!spare) return;
      keepClass({ code, token: spare.token, name });
      location.hash = `#/class/${code}`;
    };
    const rekey = async () => {
      const key = (await asks("class_key", name)) && (await office.act(`classes/${code}/key`));
      if (!key) return;
      if (myClasses().some((held) => held.code === code))
        keepClass({ code, token: key.token, name });
      const spaced = key.token.match(/.{4}/g).join(" ");
      showOnce(
        name,
        t("owner.class_key.give", { code }),
        h("p.owner-key", { translate: "no" }, spaced),
      );
    };
    const remove = async () => {
      if ((await asks("class_delete", name)) && (await office.act(`classes/${code}/delete`))) {
        forgetClass(code);
      }
    };
    return [
      [code, t("owner.pupils", { count: pupils }), lastUsed(last_used)],
      [
        rowButton("owner.open", name, open),
        rowButton("owner.new_key", name, rekey),
        rowButton("owner.delete", name, remove, "danger"),
      ],
    ];
  });
}

/** @param {Office} office */
export function bakerList(office) {
  return list(office, "bakers", office.bakers, ({ id, name, last_played }) => {
    const rekey = async () => {
      const key = (await asks("baker_key", name)) && (await office.act(`bakers/${id}/key`));
      if (!key) return;
      const here = button(t("owner.baker_key.here"), { href: `#/baker/open/${key.token}` });
      showOnce(name, t("owner.baker_key.give", { name }), [bakersLink(id, key), here]);
    };
    const remove = async () => {
      if ((await asks("baker_delete", name)) && (await office.act(`bakers/${id}/delete`))) {
        office.bakers = office.bakers.filter((baker) => baker.id !== id);
        office.draw();
      }
    };
    return [
      [lastUsed(last_played)],
      [rowButton("owner.new_key", name, rekey), rowButton("owner.delete", name, remove, "danger")],
    ];
  });
}

/** @param {Office} office */
export function invitationList(office) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const invite = async (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    const name = String(new FormData(form).get("teacher"));
    const key = await office.act("invitations", { name });
    if (!key) return;
    form.reset();
    showOnce(name, t("owner.invite.give"), link(key, h("p.notice", null, t("machine.only_here"))));
  };
  return [
    h("p.muted", null, t("owner.invitations.text")),
    list(office, "invitations", office.holdings.invitations ?? [], ({ id, name }) => {
      const cancel = async () =>
        (await asks("uninvite", name)) && office.act(`invitations/${id}/cancel`);
      return [[], rowButton("owner.withdraw", name, cancel, "danger")];
    }),
    h(
      "form.owner-row",
      { key: "invite", onsubmit: invite },
      textField(t("owner.invite.name"), { name: "teacher", required: true }),
      button(t("owner.invite"), { kind: "primary", type: "submit" }),
    ),
  ];
}

/**
 * The first few, and a search box if there are more.
 * @template {{name: string, face?: string, code?: string, id?: string | number}} Item
 * @param {Office} office
 * @param {string} kind
 * @param {Item[]} items
 * @param {(item: Item) => [string[], Child]} parts Its facts and its buttons.
 */
function list({ sought, draw }, kind, items, parts) {
  const wanted = (sought[kind] ?? "").trim().toLowerCase();
  const found = items.filter(({ name, code = "" }) =>
    `${name} ${code}`.toLowerCase().includes(wanted),
  );
  const oninput = (/** @type {Typing} */ event) => {
    sought[kind] = event.currentTarget.value;
    draw();
  };
  const rows = found.slice(0, wanted ? 10 * ROWS_SHOWN : ROWS_SHOWN).map((item) => {
    const [facts, buttons] = parts(item);
    const words = [h("strong", null, item.name), h("p.muted", null, facts.join(" · "))];
    return h(
      "li.owner-row",
      { key: item.code ?? item.id },
      h(".owner-who", null, item.face && faceOf(item.face), h("div", null, words)),
      h(".row", null, buttons),
    );
  });
  const search = { name: kind, type: "search", value: sought[kind], oninput };
  return [
    (wanted || items.length > ROWS_SHOWN) &&
      textField(t("owner.find", { count: items.length }), search),
    rows.length ? h("ul.plain.stack", null, rows) : h("p", null, t("owner.none")),
  ];
}

/**
 * @param {string} key
 * @param {string} name Of its row, for those who hear the buttons without it.
 * @param {() => unknown} onclick
 * @param {string} [kind]
 */
function rowButton(key, name, onclick, kind) {
  return button(t(key), { kind, onclick, "aria-label": `${t(key)}: ${name}` });
}

/** @param {number} seconds */
function lastUsed(seconds) {
  const date = new Date(seconds * 1000).toLocaleDateString(language(), { dateStyle: "medium" });
  return t("owner.last_used", { date });
}

/**
 * @param {string} deed
 * @param {string} name
 */
function asks(deed, name) {
  const [title, text, yes] = ["ask", "text", "yes"].map((part) =>
    t(`owner.${deed}.${part}`, { name }),
  );
  return confirmDialog({ title, text, yes });
}

/**
 * @param {Invite} invite
 * @param {Child} [onlyHere] Stands in for the QR code of a link that no phone can open.
 */
function link({ link: value, qr, reachable }, onlyHere) {
  const onfocus = (/** @type {Typing} */ event) => event.currentTarget.select();
  return [
    reachable ? h("img.owner-qr", { src: qr, alt: t("owner.qr") }) : onlyHere,
    textField(t("owner.link"), { name: "link", readonly: true, value, onfocus }),
  ];
}

/**
 * @param {string} id
 * @param {KeyLink} key
 */
function bakersLink(id, key) {
  const element = make(h(".stack", null));
  const renew = async () =>
    render(element, link(await api(`api/bakers/${id}/invite`, { token: key.token })));
  render(element, link(key, !key.reachable && phonesNotice(renew)));
  return element;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Child} key
 */
function showOnce(title, text, key) {
  const done = button(t("owner.done"), { kind: "primary", onclick: () => dialog.close() });
  const body = [h("p", null, text), key, h("p.muted", null, t("owner.once"))];
  const dialog = openDialog({ title, body, actions: done });
}
