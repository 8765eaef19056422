/** The home page. */

import { createCorner } from "../bakers/corner.js";
import { iconTile } from "../bakers/tiles.js";
import { api, gameInfo, menu, whenBack } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { art, folderOf, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { offers } from "../lib/needs-server.js";
import { setLook, settingsButton } from "./bar.js";
import { createCarryOn } from "./carry-on.js";
import { machinePanel } from "./machine.js";
import { heldCard, heldName, myClasses } from "./my-classes.js";
import { readCode } from "./my-tables.js";
import { playAgainstBots, playWithFriends } from "./new-table.js";
import { openRules } from "./rules.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { GameInfo, Show } from "../lib/types.js" */

/** @type {Show} */
export function show(root) {
  const carryOn = createCarryOn(draw);
  const corner = createCorner(draw);
  const machine = machinePanel();
  let codeProblem = "";

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function join(event) {
    event.preventDefault();
    const code = readCode(String(new FormData(event.currentTarget).get("code")));
    try {
      if (!code) throw new Error(t("page.join.no_code"));
      const { kind } = await api(`api/${offers("classes") ? "codes" : "tables"}/${code}`);
      location.hash = `#/${kind === "class" ? "c" : "t"}/${code}`;
    } catch (error) {
      codeProblem = /** @type {Error} */ (error).message;
      draw();
      whenBack(error, () => {
        codeProblem = "";
        draw();
      });
    }
  }

  function draw() {
    const [held, card] = [heldName(), heldCard()];
    const [days, own] = [menu.keeping.table_days, corner.own()];
    const taught = myClasses().map(({ code, name }) => [
      `#/class/${code}`,
      name,
      t("page.class.mine"),
    ]);
    render(
      root,
      h(
        "div",
        { class: ["page home", own && "familiar"] },
        masthead(offers("phones") && joinForm(join, codeProblem)),
        held && classTiles("held", [[`#/c/${held.code}`, t("page.class.back"), held.code]]),
        !held && card && classTiles("card", [[`#/c/${card.code}`, t("page.class.practice"), ""]]),
        own,
        carryOn.draw(),
        h("div", { class: "games", "data-key": "games" }, menu.games.map(gameCard)),
        corner.things(),
        corner.today(),
        taught.length > 0 && classTiles("taught", taught),
        h(
          "ul.plain.tiles",
          { key: "grown-ups" },
          iconTile("#/grown-ups", "people", t("bakers.grown_ups"), t("bakers.grown_ups.help")),
        ),
        machine,
        days && h("p.muted", null, t("bakers.kept.days", { count: days })),
      ),
    );
  }

  setLook("home");
  draw();
  return () => {
    carryOn.destroy();
    corner.destroy();
  };
}

/** #/friends/GAME, by which a static site sends its visitors here. @type {Show} */
export function showFriends(root, [game]) {
  const { id } = gameInfo(game);
  history.replaceState(history.state, "", "#/");
  const leave = show(root, []);
  playWithFriends(id);
  return leave;
}

/** @param {Sketch | false} joining */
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

/**
 * @param {string} key
 * @param {string[][]} links Each one's address, title and detail.
 */
function classTiles(key, links) {
  const tiles = links.map(([href, title, detail]) => iconTile(href, "learn", title, detail));
  return h("ul.plain.tiles", { key }, tiles);
}
