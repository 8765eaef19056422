/** What only the computer that runs the server may do: let phones join, and stop it. */

import { toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { art, h, loadCss, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { offers } from "../lib/needs-server.js";
import { focusHeading } from "./bar.js";

/**
 * @typedef {object} Machine
 * @property {boolean} here Whether this page is on that computer. If not, nothing else is told.
 * @property {boolean} [phones]
 * @property {string[]} [nearby]
 * @property {string | null} [shared]
 * @property {boolean} [can_stop]
 */

/**
 * An element that shows `parts` of the machine once that is known, and again when it changes.
 * @param {string} selector
 * @param {(machine: Machine, show: (changed: Machine) => void) => import("../lib/dom.js").Child} parts
 */
function aboutMachine(selector, parts) {
  const element = h(selector, { "data-keep": true, tabindex: -1 });
  /** @param {Machine} machine */
  const show = (machine) => {
    const focused = element.contains(document.activeElement);
    render(element, parts(machine, show));
    if (focused && !element.contains(document.activeElement)) element.focus();
  };
  if (offers("phones")) {
    Promise.all([api("api/machine"), loadCss(new URL("./machine.css", import.meta.url))]).then(
      ([machine]) => show(machine),
      () => {},
    );
  }
  return element;
}

/**
 * @param {(changed: Machine) => void} then
 * @param {string} [kind]
 */
function phonesButton(then, kind) {
  const onclick = async () => {
    try {
      const machine = await api("api/machine/phones", { body: {} });
      toast(t(machine.nearby.length ? "machine.firewall" : "machine.offline"));
      then(machine);
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  };
  return button(t("machine.phones"), { kind, icon: "phone", onclick });
}

/**
 * Stands by a link that only this computer can open, with the button that mends that.
 * @param {() => unknown} onreachable
 */
export function phonesNotice(onreachable) {
  return aboutMachine(".machine.notice", (machine, show) => {
    /** @param {Machine} changed */
    const then = (changed) => (changed.nearby?.length ? onreachable() : show(changed));
    const offline = machine.phones && !machine.nearby?.length;
    return [
      h("p", null, t(offline ? "machine.offline" : "machine.only_here")),
      machine.here && phonesButton(then, "primary"),
    ];
  });
}

/** The foot of the home page, which is empty on any other device. */
export function machinePanel() {
  return aboutMachine(".machine", (machine, show) => {
    if (!machine.here) return null;
    const address = machine.shared ?? machine.nearby?.[0];
    const reach = machine.shared ? "shared" : address ? "nearby" : "running";
    return [
      h("p.muted", null, t(`machine.${reach}`, { address })),
      !address && phonesButton(show),
      machine.can_stop && button(t("machine.stop"), { icon: "leave", onclick: stop }),
    ];
  });
}

async function stop() {
  const words = { title: t("machine.stop.ask"), text: t("machine.stop.text") };
  if (!(await confirmDialog({ ...words, yes: t("machine.stop.yes") }))) return;
  try {
    await api("api/machine/stop", { body: {} });
  } catch (error) {
    return toast(/** @type {Error} */ (error).message);
  }
  const farewell = [h("h1", null, t("machine.stopped")), h("p", null, t("machine.stopped.text"))];
  document.querySelector("main")?.replaceChildren(h(".splash", null, art("common/logo"), farewell));
  focusHeading();
}
