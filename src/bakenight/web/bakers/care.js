/** For a parent: how a baker's sums are going, their settings, and moving or deleting them. */

import { levelPicker } from "../arithmetic/level-picker.js";
import { childReport, panel } from "../arithmetic/report.js";
import { toast } from "../lib/announce.js";
import { send } from "../lib/api.js";
import { button, segments, toggle } from "../lib/controls.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { download, h, make, render } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { offers } from "../lib/needs-server.js";
import { faceOf } from "../lib/players.js";
import { needStyles } from "../lib/preload.js";
import { pageBar, setTitle } from "../shell/bar.js";
import { phonesNotice } from "../shell/machine.js";
import { askName, NameForm } from "../shell/name-form.js";
import { mathsChoice } from "../shell/options.js";
import { copyButton } from "./copy.js";
import { askAs, changeBaker, deviceBakers, forgetBaker, noteProfile, onBakers } from "./device.js";
import { ranks } from "./ranks.js";
import { youngToggle } from "./who.js";

/** @import { Baker } from "./device.js" */
/** @import { BakerChange, BakerPage, Report } from "../lib/wire.js" */

needStyles(import.meta.url, "../arithmetic/report");

/** @param {unknown} error */
const failed = (error) => toast(/** @type {Error} */ (error).message);

/** @type {import("./screen.js").Part} */
export async function show(root, first) {
  /** @type {[BakerPage, Report]} */
  const [page, report] = await Promise.all([askAs(first, "?games=0"), askAs(first, "/results")]);
  noteProfile(first, page);
  let part = "progress";

  function draw() {
    const baker = deviceBakers().find(({ id }) => id === first.id);
    if (!baker) return location.replace("#/grown-ups");
    const { name } = baker;
    const figures = [
      t("bakers.games.count", { count: page.game_count }),
      t("bakers.care.sums", { count: report.tally[1] }),
      t("bakers.care.mastered", { count: page.facts_mastered }),
    ];
    const csv = () => saveFile(baker, "results.csv", "csv");
    setTitle(name);
    render(
      root,
      pageBar(name),
      h(
        ".page.baker.care",
        null,
        h(
          ".baker-head",
          null,
          faceOf(baker.face),
          h("div", null, h("h2", null, name), h("p.figures", null, figures.join(" · "))),
        ),
        segments(t("bakers.care.help"), {
          name: "part",
          value: part,
          options: ["progress", "settings"].map((it) => [it, t(`bakers.care.title.${it}`)]),
          onchange: (chosen) => {
            part = chosen;
            draw();
          },
        }),
        part === "progress"
          ? h(
              ".stack",
              { key: part },
              report.tally[1] > 0
                ? [
                    childReport(report),
                    button(t("bakers.care.csv"), { icon: "download", onclick: csv }),
                  ]
                : h("p", null, t("bakers.care.no_sums", { name })),
              ranks(page, { numbers: true }),
            )
          : h(
              ".choices",
              { key: part },
              panel(t("bakers.care.title.playing"), settingsOf(baker)),
              panel(t("bakers.care.title.keeping"), keepingOf(baker)),
            ),
      ),
    );
  }

  draw();
  return onBakers(draw);
}

/** @param {Baker} baker */
function settingsOf(baker) {
  /** @param {BakerChange} changed */
  const change = (changed) => changeBaker(baker, changed).catch(failed);
  return [
    levelPicker(t("bakers.level"), {
      name: "level",
      value: baker.level,
      help: t("bakers.level.help"),
      onchange: (level) => change({ level }),
    }),
    mathsChoice(t("bakers.maths"), { name: "maths", value: baker.maths ?? "show" }, (maths) =>
      change({ maths }),
    ),
    youngToggle(baker.young, (young) => change({ young, read_aloud: young })),
    toggle(t("page.read_aloud"), {
      name: "read-aloud",
      value: baker.read_aloud,
      onchange: (on) => change({ read_aloud: on }),
    }),
  ];
}

/** @param {Baker} baker */
function keepingOf(baker) {
  const { name } = baker;
  const onServer = offers("phones");
  const rename = () =>
    askName({ title: t("bakers.rename"), name, yes: t("bakers.rename") }, (typed) =>
      changeBaker(baker, { name: typed }),
    );
  const words = { title: t("bakers.remove", { name }), text: t("bakers.remove.text", { name }) };
  const remove = async () =>
    (await confirmDialog({ ...words, yes: t("bakers.remove.yes") })) && forgetBaker(baker);
  return [
    h("p", null, t(onServer ? "bakers.stored.server" : "bakers.stored.site", { name })),
    button(t("bakers.rename"), { icon: "smile", onclick: rename }),
    onServer &&
      button(t("bakers.move"), { icon: "phone", onclick: () => move(baker).catch(failed) }),
    button(t("bakers.export"), {
      icon: "download",
      onclick: () => saveFile(baker, "export", "json"),
    }),
    onServer && button(t("bakers.remove", { name }), { icon: "leave", onclick: remove }),
    button(t("bakers.delete", { name }), {
      kind: "danger",
      icon: "close",
      onclick: () => erase(baker),
    }),
  ];
}

/**
 * The name has to be typed, so that a child who taps every button loses nothing.
 * @param {Baker} baker
 */
function erase(baker) {
  const { name } = baker;
  const form = new NameForm("", () => dialog.redraw());
  /** @param {string} typed */
  async function sure(typed) {
    if (typed.localeCompare(name, language(), { sensitivity: "base" })) {
      throw new Error(t("bakers.delete.other", { name }));
    }
    await askAs(baker, "/delete", { body: {} });
    forgetBaker(baker);
  }
  const dialog = openDialog({
    title: t("bakers.delete", { name }),
    body: () =>
      form.draw(
        "delete-baker",
        sure,
        h("p", null, t("bakers.delete.text", { name })),
        form.field(t("bakers.delete.type", { name })),
      ),
    actions: [
      button(t("page.cancel"), { onclick: () => dialog.close() }),
      button(t("bakers.delete.yes"), { kind: "danger", type: "submit", form: "delete-baker" }),
    ],
  });
}

/**
 * @param {Baker} baker
 * @param {string} path
 * @param {string} ending
 */
async function saveFile(baker, path, ending) {
  try {
    const response = await askAs(baker, `/${path}`, { patience: 120_000 }, send);
    download(`${baker.name}.${ending}`, await response.blob());
  } catch (error) {
    failed(error);
  }
}

/** @param {Baker} baker */
async function move(baker) {
  const base = encodeURIComponent(document.baseURI);
  const { link, qr, reachable } = await askAs(baker, `/invite?base=${base}`);
  const field = make(
    h("input.input", {
      readonly: true,
      value: link,
      "aria-label": t("page.invite.link"),
    }),
  );
  const again = () => {
    dialog.close();
    move(baker).catch(failed);
  };
  const dialog = openDialog({
    title: t("bakers.move"),
    body: [
      reachable ? h("img.key-code", { src: qr, alt: t("bakers.move.qr") }) : phonesNotice(again),
      h("p", null, t("bakers.move.text", { name: baker.name })),
      field,
    ],
    actions: copyButton(field),
  });
}
