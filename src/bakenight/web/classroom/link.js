/** With no class and no server: practice at #/sums/LEVEL/COUNT, and #/sums/LEVEL/sheet to print. */

import { levelName, levelOf } from "../arithmetic/levels.js";
import { Practice } from "../arithmetic/practice.js";
import { dayText, factText, today } from "../arithmetic/sums.js";
import { worksheetPages } from "../arithmetic/worksheet.js";
import { announce } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { button, textField } from "../lib/controls.js";
import { art, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { needStyles } from "../lib/preload.js";
import { playSound } from "../lib/sound.js";
import { pageBar, setLook, setTitle, waiting } from "../shell/bar.js";

/** @import { Level } from "../arithmetic/levels.js" */
/** @import { ExerciseState } from "../lib/wire.js" */

needStyles(import.meta.url, "../arithmetic/practice", "common", "pupil");

const MOST_SUMS = 50;

const newSeed = () => Math.floor(Math.random() * 1e9);

/** @type {import("../lib/types.js").Show} */
export async function show(root, [slug = "", amount = "20"]) {
  const [level, count] = [levelOf(slug), Number(amount)];
  const isSheet = amount === "sheet";
  if (!level || !(isSheet || (Number.isInteger(count) && count >= 1 && count <= MOST_SUMS))) {
    throw new Error(t("classes.link.bad"));
  }
  root.classList.add("classes");
  setLook("classes");
  setTitle(levelName(level));
  render(root, waiting());
  return isSheet ? showSheet(root, level) : showPractice(root, level, count);
}

/** @param {HTMLElement} root @param {Level} level */
async function showSheet(root, level) {
  const sheet = await api("api/worksheets", { body: { level, seed: newSeed() } });
  const tools = h(
    ".row.only-screen",
    null,
    button(t("classes.print"), { kind: "primary", onclick: () => print() }),
    button(t("classes.worksheets.again"), { icon: "again", onclick: () => showSheet(root, level) }),
  );
  render(
    root,
    pageBar(t("classes.worksheets")),
    h(".page.paper", null, tools, worksheetPages([sheet])),
  );
}

/** @param {HTMLElement} root @param {Level} level @param {number} count */
async function showPractice(root, level, count) {
  /**
   * Kept with this visit to the page, so that a reload loses nothing and the next child sees none.
   * @type {{seed: number, answers: number[], day: string}}
   */
  let run = history.state?.run ?? { seed: newSeed(), answers: [], day: today() };
  /** @type {ExerciseState} */
  let state;

  /** @param {typeof run} next */
  async function reach(next) {
    state = await api("api/practice", { body: { level, ...next } });
    run = next;
    if (root.isConnected) history.replaceState({ ...history.state, run }, "");
  }

  const done = () => state.tally[1] - Number(state.question.tries > 0);
  const practice = new Practice({
    slices: count,
    changed: draw,
    async send({ answer }) {
      await reach({ ...run, answers: [...run.answers, answer], day: today() });
      if (done() === count) playSound("win");
      return /** @type {NonNullable<ExerciseState["verdict"]>} */ (state.verdict);
    },
  });

  async function again() {
    await reach({ ...run, seed: newSeed(), answers: [] });
    draw();
    practice.focus();
  }

  function result() {
    const [right, tried] = state.tally;
    const score = t("classes.goodbye.tally", { count: tried, right });
    announce(score);
    return h(
      ".page.goodbye",
      null,
      art("common/reaction-well_played"),
      h("h2", null, levelName(level)),
      h("p.own-tally", null, score),
      h("p.muted", null, dayText(run.day)),
      state.missed.length > 0 && [
        h("h3", null, t("classes.goodbye.next")),
        h(
          "ul.plain.row",
          null,
          state.missed.map((fact) => h("li", null, factText(fact))),
        ),
      ],
      textField(t("classes.link.name"), { name: "name" }),
      h(
        ".row.only-screen",
        null,
        button(t("classes.print"), { kind: "primary", onclick: () => print() }),
        button(t("classes.link.again"), { icon: "again", onclick: again }),
      ),
    );
  }

  function draw() {
    const bar = pageBar(levelName(level));
    if (done() >= count && !practice.explaining) return render(root, bar, result());
    const task = h(
      ".task",
      null,
      h("p", null, t("classes.homework.so_far", { count: done(), sums: count })),
      h("progress", { max: count, value: done(), "aria-hidden": true }),
    );
    render(root, bar, h(".panel.alone", null, task, practice.draw(state.question, done())));
  }

  await reach(run);
  draw();
  practice.focus();
  return () => practice.close();
}
