/** For those who play with the real cards: #/box lists the games, and #/box/GAME keeps score. */

import { api, gameInfo } from "../lib/api.js";
import { canKeepAwake, keepAwake } from "../lib/awake.js";
import { art, folderOf, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { loadModule, needStyles } from "../lib/preload.js";
import { pageBar, setTitle, waiting } from "../shell/bar.js";
import { loadBoard } from "../shell/stage.js";
import { BoxGame } from "./game.js";

needStyles(import.meta.url, "box");

/** @type {import("../lib/types.js").Show} */
export async function show(root, [id]) {
  render(root, waiting());
  if (!id) {
    const { games } = await api("api/box");
    setTitle(t("page.extra.box"));
    return render(root, pageBar(t("page.extra.box")), choice(games));
  }
  const game = gameInfo(id);
  const [kit, createBoard, { createHelper }] = await Promise.all([
    api(`api/box/${id}`),
    loadBoard(id),
    loadModule(`${folderOf(id)}/box.js`),
  ]);
  if (!root.isConnected) return;
  const boxGame = new BoxGame(root, game, createBoard, (own) => createHelper(own, kit));
  const letScreenSleep = keepAwake();
  return () => {
    letScreenSleep();
    boxGame.destroy();
  };
}

/** @param {string[]} games */
function choice(games) {
  const tiles = games.map((id) =>
    h(
      "a.panel.box-choice",
      { href: `#/box/${id}`, key: id },
      art(`${folderOf(id)}/cover`, { width: 320, height: 180 }),
      h(
        "span.tile-words",
        null,
        h("strong", null, t(`game.${id}`)),
        h("span", null, t(`box.pitch.${id}`)),
      ),
      icon("next"),
    ),
  );
  return h(
    ".page",
    null,
    h("p", null, t("box.about")),
    h(".tiles", null, tiles),
    !canKeepAwake() && h("p.muted", null, t("box.may_sleep")),
  );
}
