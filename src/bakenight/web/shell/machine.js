/** Who can reach the computer that runs the server, and its owner's buttons for that. */

import { toast } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { art, h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { offers } from "../lib/needs-server.js";
import { loadCss } from "../lib/preload.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { MachineState } from "../lib/wire.js" */
/** @typedef {(changed: MachineState) => void} Show */

let asked = false;

/**
 * An element that shows `parts` of the machine once that is known, and again when it changes.
 * @param {string} selector
 * @param {(machine: MachineState, show: Show) => Child} parts
 */
function aboutMachine(selector, parts) {
  const element = make(h(selector, { tabindex: -1 }));
  /** @type {Show} */
  const show = (machine) => {
    const focused = element.contains(document.activeElement);
    element.removeAttribute("aria-busy");
    render(element, parts(machine, show));
    if (focused && !element.contains(document.activeElement)) element.focus();
  };
  if (offers("phones")) {
    element.setAttribute("aria-busy", "true");
    Promise.all([api("api/machine"), loadCss(new URL("./machine.css", import.meta.url))]).then(
      ([machine]) => show(machine),
      () => element.removeAttribute("aria-busy"),
    );
  }
  return element;
}

/**
 * @param {boolean} allow
 * @param {Show} then
 */
async function letPhonesJoin(allow, then) {
  try {
    const machine = await api("api/machine/phones", { body: { allow } });
    if (allow) toast(t(machine.nearby.length ? "machine.firewall" : "machine.offline"));
    then(machine);
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {boolean} allow
 * @param {Show} then
 * @param {string | false} [kind]
 */
function phonesButton(allow, then, kind) {
  const label = t(allow ? "machine.phones" : "machine.no_phones");
  const onclick = () => letPhonesJoin(allow, then);
  return button(label, { kind: kind || undefined, icon: "phone", onclick });
}

/**
 * Once in a visit, since the foot of the page is out of sight while the phones wait.
 * @param {Show} then
 */
async function askAboutNetwork(then) {
  if (asked || document.querySelector("dialog[open]")) return;
  asked = true;
  const words = { title: t("machine.new_network.ask"), text: t("machine.new_network") };
  if (await confirmDialog({ ...words, yes: t("machine.phones") })) letPhonesJoin(true, then);
}

/**
 * Stands by a link that only this computer can open, with the button that mends that.
 * @param {() => void} onreachable
 */
export function phonesNotice(onreachable) {
  let offline = false;
  return aboutMachine(".machine.notice", (machine, show) => {
    /** @type {Show} */
    const then = (changed) => {
      offline = !changed.nearby?.length;
      return offline ? show(changed) : onreachable();
    };
    const why = offline ? "offline" : machine.new_network ? "new_network" : "only_here";
    return [
      h("p", null, t(`machine.${why}`)),
      machine.here ? phonesButton(true, then, "primary") : h("p", null, t("owner.how")),
    ];
  });
}

/** The foot of the home page, which is empty on a guest's phone. */
export function machinePanel() {
  return aboutMachine(".machine", (machine, show) => {
    const page = button(t("owner.title"), { kind: "quiet", href: "#/owner" });
    if (machine.new_network && !machine.fixed && !machine.shared) askAboutNetwork(show);
    if (machine.here) return [controls(machine, show), page];
    return ["127.0.0.1", "localhost"].includes(location.hostname) && page;
  });
}

/** The same for the owner's page, where phones can also be shut out again. */
export function machineSettings() {
  return aboutMachine(".machine", (machine, show) => [
    controls(machine, show),
    machine.phones && !machine.fixed && phonesButton(false, show),
  ]);
}

/**
 * @param {MachineState} machine
 * @param {Show} show
 */
function controls(machine, show) {
  const address = machine.public ?? machine.shared ?? machine.nearby?.[0];
  const idle = machine.new_network ? "new_network" : "running";
  const reach = machine.public ? "public" : machine.shared ? "shared" : address ? "nearby" : idle;
  return [
    h("p", { class: [!machine.new_network && "muted"] }, t(`machine.${reach}`, { address })),
    !address && !machine.fixed && phonesButton(true, show, machine.new_network && "primary"),
    machine.can_stop && button(t("machine.stop"), { icon: "leave", onclick: stop }),
  ];
}

async function stop() {
  const words = { title: t("machine.stop.ask"), text: t("machine.stop.text") };
  if (!(await confirmDialog({ ...words, yes: t("machine.stop.yes") }))) return;
  try {
    await api("api/machine/stop", { body: {} });
  } catch (error) {
    return toast(/** @type {Error} */ (error).message);
  }
  const heading = make(h("h1", { tabindex: -1 }, t("machine.stopped")));
  const farewell = [art("common/logo"), heading, h("p", null, t("machine.stopped.text"))];
  document.querySelector("main")?.replaceChildren(make(h(".splash", null, farewell)));
  heading.focus();
}
