/** The screen at a table's address: the way in, the lobby or the game, as the table stands. */

import { currentBaker, deviceBakers } from "../bakers/device.js";
import { toast } from "../lib/announce.js";
import { closeDialogs } from "../lib/dialog.js";
import { render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tablePictures } from "../lib/own-pictures.js";
import { lendVoice } from "../lib/settings.js";
import { focusHeading, problem, setLook, waiting } from "./bar.js";
import { hasRoom } from "./coming-and-going.js";
import { createJoin } from "./join.js";
import { createLobby } from "./lobby.js";
import { readCode } from "./my-tables.js";
import { createNarrator } from "./narrator.js";
import { createPlay } from "./play.js";
import { setSettingsTable } from "./settings-dialog.js";
import { Table } from "./table.js";

/** @import { Show } from "../lib/types.js" */
/** @typedef {{draw: (again?: boolean) => void, destroy?: () => void}} Scene */

/** @type {Show} */
export const show = (root, [code = ""]) => showTable(root, new Table(readCode(code), false));

/** @type {Show} */
export const showTelevision = (root, [code = ""]) =>
  showTable(root, new Table(readCode(code), true));

/**
 * @param {HTMLElement} root
 * @param {Table} table
 */
export function showTable(root, table) {
  const narrate = createNarrator(table);
  const pictures = tablePictures(() => scene?.draw(true));
  /** @type {Scene | null} */
  let scene = null;
  let sceneName = "";
  let wasOffline = false;
  let wasSeated = false;
  let voiceWanted = false;
  let offeredSeat = !table.television;

  const scenes = {
    gone: () => ({ draw: () => render(root, problem(table.problem?.message ?? "")) }),
    unreachable: () => ({ draw: () => render(root, waiting(offlineText(table))) }),
    join: () => createJoin(root, table, () => offerSeat(false)),
    lobby: () => createLobby(root, table, () => offerSeat(true)),
    play: () => createPlay(root, table, () => offerSeat(true)),
  };

  /** @param {boolean} offered */
  function offerSeat(offered) {
    offeredSeat = offered;
    draw();
  }

  /** @returns {keyof typeof scenes} */
  function wantedScene() {
    const { doc } = table;
    if (["no_table", "kept"].includes(table.problem?.code ?? "")) return "gone";
    if (!doc) return "unreachable";
    if (table.joining) return "join";
    if (!doc.you && wasSeated && table.returning?.length) [offeredSeat, wasSeated] = [true, false];
    if (!doc.you && offeredSeat) {
      if (!table.returning) return "unreachable";
      if (hasRoom(table)) return "join";
      offeredSeat = false;
      toast(t("page.join.full"));
    }
    if (doc.you) [offeredSeat, wasSeated] = [false, true];
    return doc.status === "waiting" ? "lobby" : "play";
  }

  /** Anyone seated here who is read to at home is read to, whoever opened the table. */
  function followVoice() {
    const here = Object.values(table.doc?.you?.bakers ?? {});
    const wanted = deviceBakers().some(
      ({ id, read_aloud }) => read_aloud && here.includes(id) && id !== currentBaker()?.id,
    );
    if (wanted !== voiceWanted) lendVoice(wanted);
    voiceWanted = wanted;
  }

  function draw() {
    followVoice();
    const wanted = wantedScene();
    // A phone that slept through the lobby may wake up in another game.
    const name = wanted === "play" ? table.doc.game : wanted;
    const focusGoes = name !== sceneName && root.contains(document.activeElement);
    if (name !== sceneName) {
      if (scene) closeDialogs();
      scene?.destroy?.();
      root.replaceChildren();
      scrollTo(0, 0);
      sceneName = name;
      scene = scenes[wanted]();
    }
    root.dataset.scene = wanted;
    // A television's own browser comes in by the table's code, like anyone who only watches.
    const watching = (wanted === "lobby" || wanted === "play") && !table.doc.you;
    root.classList.toggle("television", watching);
    setLook(wanted, watching && "television");
    scene?.draw();
    if (focusGoes && !root.contains(document.activeElement)) focusHeading();
    if (!table.doc) return;
    pictures.follow(table.doc);
    root.dataset.game = table.doc.game;
    root.dataset.status = table.doc.status;
    root.dataset.version = String(table.doc.version);
    narrate();
    if (wasOffline && !table.problem) reloadBrokenPictures();
    wasOffline = Boolean(table.problem);
  }

  render(root, waiting());
  table.subscribe(draw);
  setSettingsTable(table);
  return () => {
    scene?.destroy?.();
    pictures.stop();
    lendVoice(false);
    setSettingsTable(null);
    table.close();
  };
}

/** @param {Table} table */
function offlineText({ problem }) {
  return problem?.code === "unreachable" ? t("page.offline") : problem?.message;
}

function reloadBrokenPictures() {
  for (const picture of document.images) {
    const source = picture.getAttribute("src");
    if (source && picture.complete && !picture.naturalWidth) picture.setAttribute("src", source);
  }
}
