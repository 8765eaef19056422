/** The home page. */

import { api, menu, whenBack } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { art, folderOf, h, render } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { settingsButton } from "./bar.js";
import { machinePanel } from "./machine.js";
import { readCode, unfinishedTables } from "./my-tables.js";
import { playAgainstBots, playWithFriends } from "./new-table.js";
import { openRules } from "./rules.js";

/** @import { IconName } from "../lib/icons.js" */
/** @import { GameInfo, Show, TableDoc } from "../lib/types.js" */

const SHOWN_AT_FIRST = 3;

/** @type {Show} */
export function show(root) {
  /** @type {TableDoc[]} */
  const unfinished = [];
  const machine = machinePanel();
  let showAll = false;
  let codeProblem = "";
  let left = false;

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function join(event) {
    event.preventDefault();
    const code = readCode(String(new FormData(event.currentTarget).get("code")));
    try {
      if (!code) throw new Error(t("page.join.no_code"));
      await api(`api/tables/${code}`);
      location.hash = `#/t/${code}`;
    } catch (error) {
      codeProblem = /** @type {Error} */ (error).message;
      draw();
      whenBack(error, () => {
        codeProblem = "";
        draw();
      });
    }
  }

  function carryOn() {
    const shown = showAll ? unfinished : unfinished.slice(0, SHOWN_AT_FIRST);
    const more = () => {
      showAll = true;
      draw();
    };
    return h(
      "section",
      { class: "carry-on", "aria-labelledby": "carry-on", "data-key": "carry-on" },
      h("h2", { id: "carry-on" }, t("page.carry_on")),
      h("ul", { class: "plain tiles" }, shown.map(unfinishedTile)),
      shown.length < unfinished.length &&
        button(t("page.carry_on.all", { count: unfinished.length }), {
          kind: "quiet",
          onclick: more,
        }),
    );
  }

  function draw() {
    render(
      root,
      h(
        "div",
        { class: "page home" },
        masthead(joinForm(join, codeProblem)),
        unfinished.length > 0 && carryOn(),
        h("div", { class: "games", "data-key": "games" }, menu.games.map(gameCard)),
        h(
          "ul",
          { class: "plain tiles extras" },
          extraTile("puzzles", "puzzle"),
          extraTile("review", "chart"),
          extraTile("lab", "flask"),
        ),
        machine,
      ),
    );
  }

  async function findUnfinished() {
    for await (const doc of unfinishedTables()) {
      if (left) return;
      unfinished.push(doc);
      draw();
    }
  }

  draw();
  findUnfinished();
  return () => {
    left = true;
  };
}

/** @param {HTMLElement} joining */
function masthead(joining) {
  return h(
    "header",
    { class: "masthead" },
    art("common/logo"),
    h("div", null, h("h1", { tabindex: -1 }, t("page.name")), h("p", null, t("page.tagline"))),
    joining,
    settingsButton(),
  );
}

/** @param {GameInfo} game */
function gameCard({ id, min_players: min, max_players: max }) {
  const about = { "aria-describedby": `title-${id}` };
  const play = () => playAgainstBots(id);
  return h(
    "section",
    { class: "game-card", "data-game": id, "aria-labelledby": `title-${id}` },
    h(
      "div",
      { class: "game-cover" },
      art(`${folderOf(id)}/cover`, { width: 320, height: 180, onclick: play }),
      h("span", { class: "chip" }, icon("people"), t("page.player_range", { min, max })),
    ),
    h(
      "div",
      { class: "game-words" },
      h("h2", { id: `title-${id}` }, t(`game.${id}`)),
      h("p", { class: "muted" }, t(`page.pitch.${id}`)),
      iconButton("rules", t("page.rules"), { ...about, onclick: () => openRules(id) }),
    ),
    h(
      "div",
      { class: "game-actions" },
      button(t("page.play"), { kind: "primary big", icon: "play", ...about, onclick: play }),
      button(t("page.friends"), { icon: "people", ...about, onclick: () => playWithFriends(id) }),
      button(t("page.learn"), { icon: "learn", ...about, href: `#/learn/${id}` }),
    ),
  );
}

/**
 * @param {Function} onsubmit
 * @param {string} problem
 */
function joinForm(onsubmit, problem) {
  return h(
    "form",
    { class: "join-code", onsubmit },
    h("label", { for: "code" }, t("page.join.code")),
    h("input", {
      id: "code",
      name: "code",
      class: "input",
      placeholder: "ABCDE",
      autocomplete: "off",
      autocapitalize: "characters",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-invalid": Boolean(problem),
      "aria-describedby": problem ? "code-problem" : null,
    }),
    button(t("page.join"), { type: "submit" }),
    problem && h("p", { id: "code-problem", class: "notice bad", role: "alert" }, problem),
  );
}

/** @param {TableDoc} doc */
function unfinishedTile(doc) {
  const seats = doc.you?.seats ?? [];
  const others = doc.players.filter(({ seat, kind }) => kind !== "open" && !seats.includes(seat));
  const company = others.length
    ? t("page.carry_on.with", { names: list(others.map(({ name }) => name)) })
    : t("page.table_code", { code: doc.code });
  return tile(
    `#/t/${doc.code}`,
    art(`${folderOf(doc.game)}/back`),
    t(`game.${doc.game}`),
    company,
    doc.status === "waiting"
      ? t("page.carry_on.lobby")
      : seats.includes(doc.to_move ?? -1) && t("page.your_turn"),
  );
}

/**
 * @param {string} name
 * @param {IconName} picture
 */
function extraTile(name, picture) {
  const badge = h("span", { class: "tile-icon" }, icon(picture));
  return tile(`#/${name}`, badge, t(`page.extra.${name}`), t(`page.extra.${name}.help`));
}

/**
 * @param {string} href
 * @param {Element} picture
 * @param {string} title
 * @param {string} detail
 * @param {string | false} [badge]
 */
function tile(href, picture, title, detail, badge) {
  const words = [h("strong", null, title), h("span", { class: "muted" }, detail)];
  return h(
    "li",
    { "data-key": href },
    h(
      "a",
      { class: "tile", href },
      picture,
      h("span", { class: "tile-words" }, words),
      badge ? h("span", { class: "chip" }, badge) : icon("next"),
    ),
  );
}
