/** A pupil's lesson: their table, the sums beside it, and what the teacher calls for. */

import { Practice } from "../arithmetic/practice.js";
import { factText } from "../arithmetic/sums.js";
import { announce } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { closeDialogs } from "../lib/dialog.js";
import { art, h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { faceOf } from "../lib/players.js";
import { pageBar, setTitle, waiting } from "../shell/bar.js";
import { heldName, holdName } from "../shell/my-classes.js";
import { createNarrator } from "../shell/narrator.js";
import { createPlay } from "../shell/play.js";
import { Table } from "../shell/table.js";
import { Check } from "./check.js";
import { choose } from "./common.js";
import { Feed } from "./feed.js";

/** @import { ClassForPupil } from "../lib/wire.js" */

/** The sums give way to the cards only after this, so that a tap meant for a digit plays nothing. */
const TO_CARDS_MS = 700;
/** And come back only after this, so that a player sees their card land. */
const TO_SUMS_MS = 1400;
/** A child who has been doing sums may finish the one in hand, for this long, as their turn comes. */
const TO_FINISH_MS = 6000;
const DOING_SUMS_MS = 45_000;
/** After the last game, they come back once the scores have been seen. */
const CEREMONY_MS = 20_000;
const TOUCH_MS = 10_000;
/** Results leave the screen by themselves, before the tablet goes to another class. */
const GOODBYE_MS = 90_000;

/**
 * @param {HTMLElement} root
 * @param {import("../shell/my-classes.js").Ticket} key
 * @param {(earlier?: import("./join.js").Earlier) => void} done The name is no longer this device's.
 * @returns {() => void} Leaves.
 */
export function attendLesson(root, key, done) {
  /** @type {Feed<ClassForPupil>} */
  const feed = new Feed(key, draw);
  const practice = new Practice({
    title: t("classes.practice"),
    changed: draw,
    send: async (reply) => {
      answered = performance.now();
      const marked = await feed.post("practice", reply);
      if (marked.class) feed.accept(marked.class);
      return marked;
    },
  });
  const check = new Check(feed);
  const seat = make(h(".class-seat"));
  const listening = new AbortController();
  /** @type {{table: Table, scene: ReturnType<typeof createPlay> | null} | null} */
  let seated = null;
  let sumsInFront = false;
  let peeking = false;
  let turning = 0;
  let ceremony = 0;
  let scoresSeen = false;
  let goodbye = 0;
  let touched = -Infinity;
  let calledOut = "";
  let leaving = false;
  let answered = -Infinity;
  let hadTurn = false;
  /** The id of the sum that may be finished. */
  let finishing = "";
  let grace = 0;

  const myTurn = () => {
    const doc = seated?.table.doc;
    return Boolean(doc && doc.to_move !== null && doc.to_move === doc.seat);
  };
  const isCalled = () => myTurn() && !finishing;
  const isWaiting = () => (seated?.table.doc?.status === "playing" ? !isCalled() : scoresSeen);

  const notMe = () => t("classes.not_me", { name: feed.doc.pupil });

  function dropName() {
    if (heldName()?.token === key.token) holdName(null);
  }

  async function leave() {
    const { pupil: name, typed: count } = feed.doc;
    const text = t(count ? "classes.not_me.whose" : "classes.not_me.text", { name, count });
    /** @type {[boolean, string][]} */
    const answers = count
      ? [
          [false, t("classes.whose.own", { name })],
          [true, t("classes.not_me.mine")],
        ]
      : [[false, t("classes.not_me.yes")]];
    const wrong_name = await choose(notMe(), h("p", null, text), answers);
    if (wrong_name === null) return;
    // The token dies before the answers have moved, so the way out waits for the reply.
    leaving = true;
    const hasLeft = await feed.act("leave", { wrong_name });
    leaving = false;
    if (!hasLeft) return draw();
    dropName();
    done({ token: key.token });
  }

  /** Thinking with a finger on the screen is not wandering off. */
  function touch() {
    if (!myTurn() || performance.now() - touched < TOUCH_MS) return;
    touched = performance.now();
    feed.post("here").catch(() => {});
  }

  /** @param {string | null} code */
  function sitAt(code) {
    if (code === (seated?.table.code ?? null)) return;
    seated?.scene?.destroy();
    seated?.table.close();
    seat.replaceChildren();
    closeDialogs();
    seated = code ? { table: new Table(code, false, key.token), scene: null } : null;
    if (!seated) return;
    const here = seated;
    const narrate = createNarrator(here.table);
    here.table.subscribe(() => {
      if (!here.table.doc) return;
      here.scene ??= createPlay(seat, here.table, () => {});
      here.scene.draw();
      narrate();
      draw();
    });
  }

  function focusCards() {
    const home = seat.querySelector("[data-home]");
    if (home instanceof HTMLElement) home.focus({ preventScroll: true });
  }

  function followEnding() {
    if (seated?.table.doc?.status === "over") {
      ceremony ||= setTimeout(() => {
        scoresSeen = true;
        draw();
      }, CEREMONY_MS);
    } else {
      clearTimeout(ceremony);
      ceremony = 0;
      scoresSeen = false;
    }
  }

  function followSumInHand() {
    const id = feed.doc.practice?.id ?? "";
    const isBusy = sumsInFront && performance.now() - answered < DOING_SUMS_MS;
    if (myTurn() && !hadTurn && isBusy) {
      finishing = id;
      clearTimeout(grace);
      grace = setTimeout(() => {
        finishing = "";
        draw();
      }, TO_FINISH_MS);
    }
    hadTurn = myTurn();
    if (!hadTurn || peeking || finishing !== id) finishing = "";
  }

  function followTurn() {
    if (isWaiting() === sumsInFront) {
      clearTimeout(turning);
      turning = 0;
      return;
    }
    turning ||= setTimeout(
      () => {
        const hadFocus = root.contains(document.activeElement);
        sumsInFront = !sumsInFront;
        peeking &&= sumsInFront;
        draw();
        if (!hadFocus && document.activeElement !== document.body) return;
        if (sumsInFront) practice.focus();
        else focusCards();
      },
      sumsInFront ? TO_CARDS_MS : TO_SUMS_MS,
    );
  }

  /** @param {ClassForPupil} doc */
  function side(doc) {
    const togglePeek = () => {
      peeking = !peeking;
      draw();
    };
    const where = doc.table_number && t("classes.table", { number: doc.table_number });
    const shown = sumsInFront && doc.practice;
    return h(
      "section.class-side",
      { "aria-label": t("classes.practice"), class: [shown && "in-front", peeking && "peeking"] },
      h(
        "header",
        null,
        h(
          "button.btn.quiet.who",
          { onclick: leave, title: notMe() },
          faceOf(doc.face),
          h("span", null, seated ? doc.pupil : notMe()),
        ),
        where && h("span.muted", null, where),
        seated &&
          button(t(peeking ? "classes.practice.back" : "classes.practice.peek"), {
            class: "btn peek",
            "data-key": "peek",
            onclick: togglePeek,
          }),
      ),
      doc.practice &&
        practice.draw(doc.practice, doc.tally[1], {
          call: isCalled() ? t("page.your_turn") : "",
          note: finishing && t("classes.practice.last"),
          hidden: doc.paused || doc.checking || doc.resting || peeking || Boolean(seated && !shown),
        }),
      h("p.muted.told", null, t("page.class.teacher_sees")),
    );
  }

  /** @param {ClassForPupil} doc */
  function cover({ paused, resting, pupil }) {
    const text = paused
      ? t("classes.paused")
      : resting
        ? t("classes.resting", { name: pupil })
        : "";
    if (text && text !== calledOut) {
      closeDialogs();
      announce(text);
    }
    calledOut = text;
    const back = { kind: "primary big", icon: "play", onclick: () => feed.act("here") };
    return (
      text &&
      h(
        ".class-cover",
        { key: text },
        art(paused ? "common/reaction-wow" : "common/bot"),
        h("h1", { tabindex: -1 }, text),
        !paused && button(t("classes.resting.back"), /** @type {any} */ (back)),
        !paused && button(notMe(), { kind: "quiet", onclick: leave }),
      )
    );
  }

  function draw() {
    if (leaving) return;
    if (feed.gone) {
      dropName();
      return done({ token: key.token, takenFrom: feed.doc?.pupil });
    }
    const { doc } = feed;
    if (!doc) return render(root, waiting(feed.problem?.message));
    setTitle(doc.pupil);
    sitAt(doc.table);
    if (doc.status === "ended") {
      dropName();
      goodbye ||= setTimeout(() => done(), GOODBYE_MS);
      check.stop();
      return render(
        root,
        pageBar(doc.name),
        ownResults(doc, () => done()),
      );
    }
    followEnding();
    followSumInHand();
    followTurn();
    const checking = !doc.paused && doc.check;
    if (!checking) check.stop();
    else if (!root.querySelector(".check")) closeDialogs();
    const covering = checking ? check.draw(checking) : cover(doc);
    const news = feed.problem
      ? t("page.offline")
      : t(`classes.wait.${doc.status}`, { name: doc.pupil });
    render(
      root,
      h(
        ".class-lesson",
        { class: seated ? "seated" : "unseated", hidden: Boolean(covering) },
        seated ? seat : [pageBar(doc.name), h("p.notice", { role: "status" }, news)],
        (doc.practice || !seated) && side(doc),
      ),
      covering,
    );
    // Whatever had the focus has just gone: the list of names, or the cover.
    if (!covering && !seated && document.activeElement === document.body) practice.focus();
  }

  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, touch, { signal: listening.signal });
  }
  draw();
  return () => {
    listening.abort();
    for (const timer of [turning, ceremony, goodbye, grace]) clearTimeout(timer);
    practice.close();
    check.stop();
    sitAt(null);
    feed.close();
  };
}

/** @param {ClassForPupil} doc @param {() => void} done */
function ownResults({ pupil, tally: [right, tried], missed }, done) {
  return h(
    ".page.goodbye",
    null,
    art("common/reaction-well_played"),
    h("h2", null, t("classes.goodbye", { name: pupil })),
    tried > 0 && h("p.own-tally", null, t("classes.goodbye.tally", { count: tried, right })),
    missed.length > 0 && [
      h("h3", null, t("classes.goodbye.next")),
      h(
        "ul.plain.row",
        null,
        missed.map((fact) => h("li", null, factText(fact))),
      ),
    ],
    h("p.muted", null, t("page.class.teacher_sees")),
    button(t("classes.goodbye.done"), { kind: "primary big", icon: "check", onclick: done }),
  );
}
