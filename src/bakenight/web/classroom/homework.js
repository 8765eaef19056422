/** Setting homework and seeing who has done it, with the cards and worksheets that go home. */

import { panel } from "../arithmetic/report.js";
import { dayText, tallyText, today } from "../arithmetic/sums.js";
import { whenBack } from "../lib/api.js";
import { button, textField } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { h, make } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { faceOf } from "../lib/players.js";
import { DUE_DAY, submitted, warning } from "./common.js";

/** @import { HomeworkDone, HomeworkReport, HomeworkSet } from "../lib/wire.js" */

const USUAL = { sums: 40, days: 7 };
const FRESH_MS = 3000;

/**
 * @param {import("./types.js").TeacherFeed} feed
 * @returns {import("./types.js").Tab}
 */
export function createHomework(feed) {
  /** @type {HomeworkReport | null} */
  let report = null;
  let problem = "";
  /** The version of the class that the report was asked for at. */
  let loadedAt = 0;
  let loading = false;
  /** @type {HTMLElement | null} The form, while it is open. Kept, so that her typing is. */
  let form = null;

  /** A lesson changes the class many times a second, so it rests between askings. */
  async function load() {
    [loading, loadedAt] = [true, feed.doc.version];
    try {
      [report, problem] = [await feed.get("homework"), ""];
    } catch (error) {
      problem = /** @type {Error} */ (error).message;
      whenBack(error, () => (loadedAt = 0));
    }
    feed.changed();
    setTimeout(() => {
      loading = false;
      if (loadedAt !== feed.doc.version) feed.changed();
    }, FRESH_MS);
  }

  /** @param {string} path @param {object} [body] */
  async function act(path, body) {
    if (!(await feed.act(path, body))) return;
    form = null;
    await load();
  }

  /** @param {HomeworkSet | null} amended */
  function formFor(amended) {
    const sums = amended?.sums ?? feed.doc.homework?.sums ?? USUAL.sums;
    const onsubmit = submitted((fields) =>
      act("homework", { sums: Number(fields.sums), due: fields.due, amend: Boolean(amended) }),
    );
    const count = { name: "sums", type: "number", min: 1, max: 1000, value: sums };
    const due = {
      name: "due",
      type: "date",
      min: today(0),
      value: amended?.due ?? today(USUAL.days),
    };
    return make(
      h(
        "form.row.set-homework",
        { onsubmit },
        textField(t("classes.homework.sums"), { ...count, required: true }),
        textField(t("classes.homework.due"), { ...due, required: true }),
        button(t("classes.homework.set"), { kind: "primary", type: "submit" }),
        feed.doc.homework && button(t("page.cancel"), { onclick: () => open(null) }),
      ),
    );
  }

  /** @param {HTMLElement | null} opened */
  function open(opened) {
    form = opened;
    feed.changed();
  }

  async function clear() {
    const title = t("classes.homework.clear");
    const text = t("classes.homework.clear.text");
    if (await confirmDialog({ title, text, yes: title })) await act("homework/clear");
  }

  /** @param {HomeworkSet} homework @param {HomeworkDone} done */
  function row({ sums, due }, { id, tally, finished }) {
    const pupil = feed.doc.pupils.find((each) => each.id === id);
    const day = finished && dayText(finished, { day: "numeric", month: "short" });
    const state = finished
      ? t(finished > due ? "classes.homework.late" : "classes.homework.done", { day })
      : t(tally[1] ? "classes.homework.so_far" : "classes.homework.none", {
          count: tally[1],
          sums,
        });
    return (
      pupil &&
      h(
        "li",
        { key: id },
        faceOf(pupil.face),
        h("b", null, pupil.name),
        tally[1] > 0 && h("span.muted", null, t("sums.report.right", { tally: tallyText(tally) })),
        h("span.band", { class: finished ? "sure" : tally[1] ? "fair" : "few" }, state),
      )
    );
  }

  /** @param {HomeworkSet} homework @param {HomeworkDone[]} pupils */
  function progress(homework, pupils) {
    const count = pupils.filter(({ finished }) => finished).length;
    const day = dayText(homework.due, DUE_DAY);
    const cardless = feed.doc.pupils.filter(({ has_card }) => !has_card).map(({ name }) => name);
    return [
      h("h3", null, t("classes.homework.is", { count: homework.sums, day })),
      h("p", null, t("classes.homework.count", { count, listed: pupils.length })),
      cardless.length > 0 &&
        h("p.notice", null, t("classes.homework.no_card", { names: list(cardless) })),
      h(
        "ul.plain.roll.done",
        null,
        pupils.map((done) => row(homework, done)),
      ),
      form ??
        h(
          ".row",
          null,
          button(t("classes.homework.new"), {
            kind: "primary",
            onclick: () => open(formFor(null)),
          }),
          button(t("classes.homework.amend"), { onclick: () => open(formFor(homework)) }),
          button(t("classes.homework.clear"), { onclick: clear }),
        ),
    ];
  }

  return () => {
    if (!loading && loadedAt !== feed.doc.version) load();
    if (!feed.doc.homework) form ??= formFor(null);
    /** @param {string} what */
    const paper = (what) =>
      button(t(`classes.print.${what}`), { href: `#/class/${feed.doc.code}/print/${what}` });
    return h(
      ".page",
      null,
      panel(
        t("classes.tab.homework"),
        warning(problem),
        feed.doc.homework
          ? report?.homework && progress(report.homework, report.pupils)
          : [h("p", null, t("classes.homework.help")), form],
      ),
      h(
        ".two-columns",
        null,
        panel(t("classes.cards"), h("p", null, t("classes.cards.help")), paper("cards")),
        panel(
          t("classes.worksheets"),
          h("p", null, t("classes.worksheets.help")),
          paper("class"),
          paper("each"),
        ),
      ),
    );
  };
}
