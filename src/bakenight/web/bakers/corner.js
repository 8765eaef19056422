/** The parts of the home page that are a baker's own. They are drawn at once, from the last visit. */

import { announce, hush, toast } from "../lib/announce.js";
import { menu } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { art, folderOf, h } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { avatar, faceOf } from "../lib/players.js";
import { playSound } from "../lib/sound.js";
import { load, save } from "../lib/storage.js";
import { readCode, tokenFor } from "../shell/my-tables.js";
import { askBaker } from "../shell/name-form.js";
import { openTableAs } from "../shell/new-table.js";
import {
  askAs,
  changeBaker,
  currentBaker,
  deviceBakers,
  noteProfile,
  onBakers,
  ownOffset,
  switchTo,
  wear,
} from "./device.js";
import { outcome } from "./outcome.js";
import { puzzleBook, syncStars } from "./stars.js";
import { tile } from "./tiles.js";
import { plus } from "./who.js";

/** @import { Baker } from "./device.js" */
/** @import { BakerPage, FinishedGame } from "../lib/wire.js" */
/**
 * @typedef {object} Remembered
 * @property {BakerPage["again"]} [again]
 * @property {FinishedGame[]} [days] The latest of today's deals.
 * @property {Record<string, string[]>} [begun] By game, the day and table of the latest begun here.
 * @property {string[]} [earned] Hats, and ranks as `game/rank`.
 * @property {string[]} [shown] Those that have been announced.
 */

/** @param {Baker | undefined} baker */
const remembered = (baker) => load(`home.${baker?.id}`, /** @type {Remembered} */ ({}));

/**
 * @param {Baker} baker
 * @param {Remembered} more
 */
const remember = (baker, more) => save(`home.${baker.id}`, { ...remembered(baker), ...more });

/** The reader's own date, so that a new deal comes at their midnight. */
const localDay = () => new Date().toLocaleDateString("sv");

/** @param {() => void} changed */
export function createCorner(changed) {
  let left = false;
  let busy = false;
  /** @type {string | undefined} */
  let asked;
  const redraw = () => left || changed();

  async function catchUp() {
    const baker = currentBaker();
    if (!baker || baker.token === asked) return;
    asked = baker.token;
    await syncStars(baker);
    if (left) return;
    /** @type {BakerPage} */
    const page = await askAs(baker, "?games=0");
    if (!deviceBakers().some(({ id }) => id === baker.id)) return;
    const earned = [
      ...Object.entries(page.ratings)
        .filter(([, { rank }]) => rank !== "helper")
        .map(([game, { rank }]) => `${game}/${rank}`),
      ...page.hats.filter(({ have, need }) => have >= need).map(({ id }) => id),
    ];
    // Those earned before the baker came to this device are no news.
    const shown = remembered(baker).shown ?? earned;
    remember(baker, { again: page.again, days: page.days, earned, shown });
    noteProfile(baker, page);
    redraw();
    if (page.utc_offset !== ownOffset()) await changeBaker(baker, { utc_offset: ownOffset() });
  }

  function refresh() {
    catchUp().catch((error) => error.code === "bad_baker" && toast(error.message));
  }

  /** One at a time, however often it is tapped. @param {() => Promise<unknown>} work */
  async function act(work) {
    if (busy) return;
    busy = true;
    await work().catch((error) => toast(error.message));
    busy = false;
    redraw();
  }

  function faces() {
    const bakers = deviceBakers();
    const each = bakers.map(({ id, name, face }) => {
      const onclick = () => {
        hush();
        switchTo(id);
        playSound("tap");
        announce(t("bakers.hello", { name }));
      };
      const props = { key: id, "aria-pressed": id === currentBaker()?.id, onclick };
      return h("button", props, faceOf(face), h("span.name", null, name));
    });
    return h(
      ".face-row.playing",
      { role: "group", "aria-label": t("bakers.who") },
      each,
      h("button", { onclick: addBaker }, plus(), h("span.name", null, t("bakers.new"))),
    );
  }

  function news() {
    const baker = currentBaker();
    const { again, earned = [], shown = [] } = remembered(baker);
    const fresh = earned.filter((id) => !shown.includes(id)).pop();
    return baker && [fresh && prize(baker, fresh, shown), again && playAgain(baker, again)];
  }

  /**
   * @param {Baker} baker
   * @param {string} id
   * @param {string[]} shown
   */
  function prize(baker, id, shown) {
    /** @param {boolean} worn */
    const answer = (worn) => () =>
      act(async () => {
        if (worn) await wear(baker, id);
        playSound(worn ? "good" : "tap");
        remember(baker, { shown: [...shown, id] });
      });
    const [game, rank] = id.split("/");
    const [picture, title, detail] = rank
      ? [
          "common/crown",
          t(`bakers.rank.${rank}`),
          t("bakers.rank.new", { game: t(`game.${game}`) }),
        ]
      : [`bakers/hat-${id}`, t("bakers.hat.new"), t(`bakers.hat.${id}`)];
    return h(
      ".prize",
      { key: id, role: "status" },
      art(picture),
      h("p", null, h("strong", null, title), detail),
      !rank &&
        button(t("bakers.hat.wear"), { kind: "primary", icon: "check", onclick: answer(true) }),
      iconButton("close", t(rank ? "page.close" : "bakers.hat.later"), { onclick: answer(false) }),
    );
  }

  /**
   * @param {Baker} baker
   * @param {NonNullable<Remembered["again"]>} again
   */
  function playAgain(baker, again) {
    const onclick = () => act(async () => (await import("./again.js")).playAgain(baker, again));
    const company = again.players.map(({ face, level }, seat) =>
      face ? faceOf(face) : avatar({ seat, kind: level ? "bot" : "person" }),
    );
    const names = again.players.filter(({ level }) => !level).map(({ name }) => name);
    const who = list(names.map((name) => name || t("bakers.someone")));
    return h(
      "button.tile.again",
      { onclick },
      art(`${folderOf(again.settings.game)}/back`),
      h(
        "span.tile-words",
        null,
        h("strong", null, t("bakers.again")),
        h("span.muted", null, `${t(`game.${again.settings.game}`)} · ${who}`),
        h("span.company-faces", null, company),
      ),
      h("span.go", null, icon("again")),
    );
  }

  function things() {
    const baker = currentBaker();
    const solved = Object.keys(puzzleBook().stars).some((name) => name.endsWith(`/${localDay()}`));
    const done = h("span.chip.solved", null, icon("check"), t("bakers.puzzle.solved"));
    return h(
      "ul.plain.things",
      null,
      thing("#/baker/practice", "bakers/practice", t("bakers.practice")),
      thing("#/puzzles", "bakers/puzzles", t("page.extra.puzzles"), solved && done),
      thing("#/baker/shelf", "bakers/shelf", t("bakers.shelf")),
      baker && thing("#/baker/games", "bakers/games", t("bakers.games")),
    );
  }

  function today() {
    const baker = currentBaker();
    const day = localDay();
    const tiles = menu.games.map(({ id }) => {
      const played = remembered(baker).days?.find((it) => it.game === id && it.day === day);
      const [back, title] = [art(`${folderOf(id)}/back`), t(`game.${id}`)];
      if (played) {
        const share = async () => (await import("./today.js")).openResult(played);
        const result = outcome(played);
        return tile(share, back, title, result, h("span.chip.solved", null, t("bakers.share")));
      }
      /** @param {Baker} who */
      const deal = (who) => dealOfDay(who, id);
      const onclick = () =>
        baker
          ? act(() => deal(baker))
          : askBaker({ title: t("bakers.today"), yes: t("page.deal"), own: true }, deal);
      return tile(onclick, back, title, t("bakers.today.help"), icon("play"));
    });
    return h(
      "section.today",
      { "aria-labelledby": "today" },
      h("h2", { id: "today" }, t("bakers.today")),
      h("ul.plain.tiles", null, tiles),
    );
  }

  const stopListening = onBakers(() => {
    refresh();
    redraw();
  });
  refresh();
  const destroy = () => {
    left = true;
    stopListening();
  };
  const own = () => currentBaker() && h(".own-corner", null, faces(), news());
  return { own, things, today, destroy };
}

/**
 * One that was left half way is carried on with.
 * @param {Baker} baker
 * @param {string} game
 */
async function dealOfDay(baker, game) {
  const { begun = {} } = remembered(baker);
  const [day, code] = begun[game] ?? [];
  if (day === localDay() && tokenFor(code)) {
    location.hash = `#/t/${code}`;
    return;
  }
  await openTableAs(baker, { game, day: localDay() });
  remember(baker, { begun: { ...begun, [game]: [localDay(), readCode(location.hash)] } });
}

export function addBaker() {
  const except = deviceBakers().map(({ id }) => id);
  const words = { title: t("bakers.new.title"), yes: t("bakers.new.yes"), own: true, except };
  askBaker(words, async ({ id }) => switchTo(id));
}

/**
 * @param {string} href
 * @param {string} picture
 * @param {string} title
 * @param {import("../lib/dom.js").Child} [badge]
 */
function thing(href, picture, title, badge) {
  return h("li", { key: href }, h("a", { href }, art(picture), title, badge));
}
