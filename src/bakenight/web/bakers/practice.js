/** Practice: sums of the baker's own level, a slice each, until they make a pie for the shelf. */

import { levelName } from "../arithmetic/levels.js";
import { Practice } from "../arithmetic/practice.js";
import { sumText } from "../arithmetic/sums.js";
import { announce, toast } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { art, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { faceOf } from "../lib/players.js";
import { needStyles } from "../lib/preload.js";
import { playSound } from "../lib/sound.js";
import { pageBar, setTitle } from "../shell/bar.js";
import { askAs, changeBaker } from "./device.js";

/** @import { BakerPractice, BakerVerdict } from "../lib/wire.js" */

needStyles(import.meta.url, "../arithmetic/practice");

/** @type {import("./screen.js").Part} */
export async function show(root, baker) {
  const ask = () => askAs(baker, "/practice");
  /** @type {BakerPractice} */
  let now = await ask();
  /** A sum that is on its second try has no slice yet. */
  const done = () => now.sums - Number(now.question.tries > 0);
  const pies = () => Math.floor(done() / now.slices);
  let admired = pies();
  let cheered = admired;

  const practice = new Practice({
    slices: now.slices,
    title: t("bakers.practice.fill"),
    changed: draw,
    async send(body) {
      try {
        /** @type {BakerVerdict} */
        const verdict = await askAs(baker, "/practice", { body });
        now = verdict.practice;
        return verdict;
      } catch (error) {
        if (/** @type {any} */ (error).code === "stale_question") now = await ask();
        throw error;
      }
    },
  });

  function carryOn() {
    admired = pies();
    draw();
    practice.focus();
    announce(sumText(now.question));
  }

  /** @param {string} level */
  async function moveUp(level) {
    try {
      await changeBaker(baker, { level });
      now = await ask();
      carryOn();
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  }

  function baked() {
    const next = now.next_level;
    const ready = next && t("bakers.practice.ready", { level: levelName(next) });
    return h(
      ".fresh-pie",
      null,
      h(
        ".rays",
        null,
        art(`pie_splat/pie-${(pies() - 1) % 6}`),
        h("b", { "aria-hidden": true }, "★"),
        faceOf(baker.face),
      ),
      h("h2", { tabindex: -1 }, t("bakers.practice.baked")),
      next &&
        h(
          ".panel.stack.move-up",
          null,
          h("p", null, ready),
          button(t("bakers.practice.move_up"), { icon: "star", onclick: () => moveUp(next) }),
        ),
      button(t("bakers.practice.more"), { kind: "primary big", icon: "play", onclick: carryOn }),
      h("a.btn", { href: "#/baker/shelf" }, art("bakers/shelf"), t("bakers.shelf")),
    );
  }

  function draw() {
    const isBaked = pies() > admired && !practice.explaining;
    // While the pie is admired no sum is on show, so none is spoken or timed.
    const sums = practice.draw(isBaked ? null : now.question, done());
    const note = [faceOf(baker.face), h("span", null, baker.name, " · ", levelName(now.level))];
    render(
      root,
      pageBar(t("bakers.practice")),
      h(
        ".page.baker.practising",
        null,
        isBaked
          ? baked()
          : [
              h("p.whose", null, note),
              sums,
              h("p.muted.seen", null, icon("people"), t("bakers.practice.seen")),
            ],
      ),
    );
    if (!isBaked || cheered === pies()) return;
    cheered = pies();
    playSound("win");
    queueMicrotask(() => {
      root.querySelector("h2")?.focus();
      announce(root.querySelector(".move-up p")?.textContent ?? t("bakers.practice.baked"));
    });
  }

  setTitle(t("bakers.practice"));
  draw();
  practice.focus();
  announce(
    [!now.sums && t("bakers.practice.seen"), sumText(now.question)].filter(Boolean).join(" "),
  );
  return () => practice.close();
}
