/** What the site adds to the page: a strip for the download, and a panel under the home screen. */

import { toast } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, make, render } from "../lib/dom.js";
import { has, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { needsServer } from "../lib/needs-server.js";
import { takeUpdate } from "./offline.js";
import { onStatus, status } from "./status.js";

const strip = make(h("div", { class: "offline-strip", role: "status" }));
const panel = make(h("footer", { class: "offline-panel" }));
const searchWords = () => t(`offline.search.${status.search}`);
const everything = () => import("./everything.js");

/** @type {any} The browser's offer to install the site, where it makes one. */
let offer = null;
let fileProblem = "";
let downloaded = false;

export function showPanel() {
  document.body.append(strip, panel);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
  });
  // The shell names the language once its words have come.
  new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
  onStatus((before) => {
    downloaded ||= status.offline === "downloading";
    const justKept = downloaded && status.offline === "ready" && before.offline !== "ready";
    // It would cover the first deal's questions, and the home page says it too.
    const isAsking = document.querySelector("dialog[open]");
    if (justKept && !isAsking && has("offline.title")) toast(t("offline.state.ready"));
    if (before.search === "whole" && status.search !== "whole") toast(searchWords());
    draw();
  });
}

function draw() {
  if (!has("offline.title")) return;
  drawStrip();
  const ready = status.offline === "ready";
  panel.dataset.offline = status.offline;
  panel.dataset.engine = status.engine;
  render(
    panel,
    h("h2", null, t("offline.title")),
    h(
      "p",
      { class: ["offline-state", ready && "ready"] },
      icon(ready ? "check" : "clock"),
      t(`offline.state.${status.offline}`),
    ),
    status.search !== "whole" && h("p.notice", { "data-key": "search" }, searchWords()),
    status.update !== "none" &&
      h(
        "p",
        { class: "notice row", "data-key": "update" },
        t(`offline.update.${status.update}`),
        button(t("offline.update.take"), { icon: "again", onclick: takeUpdate }),
      ),
    h(
      "div",
      { class: "offline-actions", "data-key": "actions" },
      !isInstalled() && button(t("offline.install"), { icon: "phone", onclick: install }),
      button(t("offline.file.save"), { icon: "download", onclick: () => withFile(saveFile) }),
      button(t("offline.file.open"), { icon: "upload", onclick: chooseFile }),
      h("input", { type: "file", hidden: true, onchange: fileChosen }),
    ),
    fileProblem && h("p", { class: "notice bad", role: "alert" }, fileProblem),
    h("p.muted", null, t("offline.private")),
    h(
      ".stack.for-grown-ups",
      null,
      needsServer("phones"),
      h("a.offline-licences", { href: "licences.txt", target: "_blank" }, t("offline.licences")),
    ),
  );
}

function drawStrip() {
  const content = stripContent();
  // Behind a modal dialog it would be dimmed, and silent to a screen reader.
  const front =
    (status.awaited && status.engine !== "ready" && document.querySelector("dialog[open]")) || null;
  if (strip.parentNode !== (front ?? document.body)) {
    if (front) front.append(strip);
    else panel.before(strip);
    front?.addEventListener("close", () => panel.before(strip), { once: true });
  }
  render(strip, content);
}

function stripContent() {
  /** @param {string} key */
  const trouble = (key) => h("p", { class: "notice bad" }, t(key));
  if (status.storage !== "fine") return trouble(`offline.storage.${status.storage}`);
  if (status.engine === "ready") return null;
  if (status.offline === "network") return trouble("offline.state.network");
  if (status.engine === "lost") return trouble("offline.engine.lost");
  const downloading = status.offline === "downloading";
  const words = t(downloading ? "offline.state.downloading" : "offline.engine.starting");
  const bar = h("progress", {
    key: String(downloading),
    "aria-label": words,
    ...(downloading && { max: 100, value: status.percent }),
  });
  return h("p", { class: "offline-progress" }, words, bar);
}

function isInstalled() {
  return matchMedia("(display-mode: standalone)").matches;
}

async function install() {
  const made = offer;
  offer = null;
  if (made) return made.prompt();
  const steps = ["apple", "others", "games"].map((way) =>
    h("p", null, t(`offline.install.${way}`)),
  );
  openDialog({ title: t("offline.install"), body: steps });
}

function chooseFile() {
  panel.querySelector("input")?.click();
}

/** @param {{currentTarget: HTMLInputElement}} event */
function fileChosen({ currentTarget: input }) {
  const file = input.files?.[0];
  if (!file) return;
  withFile(async () => {
    const { count, missed } = await (await everything()).openEverything(file);
    const lines = missed.map((words) => h("li", null, words));
    const text = missed.length
      ? [h("p.notice.bad", null, t("offline.file.missed")), h("ul", null, lines)]
      : h("p", null, t("offline.file.opened", { count }));
    const close = button(t("page.close"), { kind: "primary", onclick: () => dialog.close() });
    const dialog = openDialog({ title: t("offline.file.open"), body: text, actions: close });
    await dialog.closed;
    // Its settings, such as the language, are read as the page starts.
    location.reload();
  }).finally(() => {
    input.value = "";
  });
}

async function saveFile() {
  await (await everything()).saveEverything();
}

/** @param {() => Promise<void>} work */
async function withFile(work) {
  fileProblem = "";
  draw();
  try {
    await work();
  } catch (error) {
    fileProblem = /** @type {Error} */ (error).message;
    draw();
  }
}
