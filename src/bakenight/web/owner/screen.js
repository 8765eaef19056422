/** The owner's page, at #/owner. An invited teacher passes through #/owner/invited/TOKEN. */

import { toast } from "../lib/announce.js";
import { api, menu, send } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { download, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { offers } from "../lib/needs-server.js";
import { needStyles } from "../lib/preload.js";
import { save } from "../lib/storage.js";
import { pageBar, setTitle } from "../shell/bar.js";
import { machineSettings } from "../shell/machine.js";
import { bakerList, classList, invitationList } from "./lists.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { BakerListed, Holdings, OldTables } from "../lib/wire.js" */

needStyles(import.meta.url, "owner");

/**
 * @typedef {object} Office What the parts of the page share.
 * @property {Holdings} holdings
 * @property {BakerListed[]} bakers
 * @property {Record<string, string>} sought What is typed in each list's search box.
 * @property {() => void} draw
 * @property {(path: string, body?: object) => Promise<any>} act Null if it was refused.
 */

const LONG_JOB_MS = 600_000;

/**
 * @param {HTMLElement} root
 * @param {string[]} path
 */
export async function show(root, [part, token]) {
  if (!offers("phones")) throw new Error(t("page.error.no_page"));
  if (part === "invited" && token) {
    save("invitation", token);
    return location.replace("#/class");
  }
  setTitle(t("owner.title"));
  /** @param {Child[]} panels */
  const page = (...panels) =>
    render(root, pageBar(t("owner.title")), h(".page.owner", null, panels));
  const { here } = await api("api/machine");
  if (!here)
    return page(panel("no_key", h("p", null, t("owner.how")), h("p", null, t("owner.how.log"))));

  const machine = machineSettings();
  let busy = false;
  /**
   * One at a time, so that a second tap makes no second key.
   * @template T
   * @param {() => Promise<T>} work
   */
  async function alone(work) {
    if (busy) return null;
    busy = true;
    try {
      return await work();
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
      return null;
    } finally {
      busy = false;
    }
  }

  const [holdings, { bakers }] = await Promise.all(
    ["api/owner", "api/owner/bakers"].map((path) => api(path, { patience: LONG_JOB_MS })),
  );
  /** @type {Office} */
  const office = {
    holdings,
    bakers,
    sought: {},
    act: (path, body = {}) =>
      alone(async () => {
        const base = encodeURIComponent(document.baseURI);
        const answer = await api(`api/owner/${path}?base=${base}`, { body, patience: LONG_JOB_MS });
        office.holdings = await api("api/owner").catch(() => office.holdings);
        office.draw();
        return answer;
      }),
    draw: () =>
      page(
        panel("computer", machine),
        panel(
          "backup",
          h("p", null, t("owner.backup.text")),
          h(
            ".row",
            null,
            button(t("owner.backup.get"), { icon: "download", onclick: () => alone(backUp) }),
          ),
        ),
        office.holdings.invitations && panel("invitations", invitationList(office)),
        panel("classes", kept(menu.keeping.class_days), classList(office)),
        panel("bakers", bakerList(office)),
        panel("tables", kept(menu.keeping.table_days), tables(office)),
      ),
  };
  office.draw();
}

/**
 * @param {string} name
 * @param {...Child} children
 */
function panel(name, ...children) {
  const heading = h("h2", null, t(`owner.${name}`));
  return h("section.panel.stack", { key: name, "data-part": name }, heading, children);
}

/** @param {number | null} count */
function kept(count) {
  return h("p.muted", null, count ? t("owner.kept.days", { count }) : t("owner.kept"));
}

async function backUp() {
  toast(t("owner.backup.making"));
  const response = await send("api/machine/backup.zip", { patience: LONG_JOB_MS });
  download(`bakenight-${new Date().toLocaleDateString("sv")}.zip`, await response.blob());
  if (response.headers.has("x-damaged")) throw new Error(t("owner.backup.damaged"));
}

/** @param {Office} office */
function tables({ holdings, act }) {
  /** @param {OldTables} old */
  const clear = async ({ count, days }) => {
    const title = t("owner.tables.ask", { count });
    const yes = t("owner.delete");
    if (await confirmDialog({ title, text: t("owner.tables.text"), yes }))
      act("tables/clear", { days });
  };
  // An age that holds the same tables as the next is no further choice.
  const ages = holdings.old_tables.filter(({ count }, n, all) => count > (all[n + 1]?.count ?? 0));
  return [
    h("p", null, t("owner.tables.count", { count: holdings.tables })),
    ages.map((old) =>
      h(
        ".owner-row",
        { key: old.days },
        h("p", null, t("owner.tables.old", old)),
        button(t("owner.tables.clear"), { kind: "danger", onclick: () => clear(old) }),
      ),
    ),
  ];
}
