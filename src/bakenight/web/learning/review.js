/**
 * Getting a record to review: a table's at #/review/CODE/ROUND, one of the baker's
 * own at #/review/mine/ID, or a saved one at #/review.
 */

import { api, send, whenBack } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { art, folderOf, h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tablePictures } from "../lib/own-pictures.js";
import { needStyles } from "../lib/preload.js";
import { settings } from "../lib/settings.js";
import { pageBar, setLook, setTitle, waiting } from "../shell/bar.js";
import { tokenFor } from "../shell/my-tables.js";
import { loadBoard } from "../shell/stage.js";
import { focusOn, rememberPlace } from "./frames.js";
import { analyse, keepFile, keptFile, playOn, retry, stepsOf } from "./review-record.js";
import { Viewer } from "./review-viewer.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { ApiError } from "../lib/api.js" */
/** @import { Leave, TableDoc } from "../lib/types.js" */

needStyles(import.meta.url, "review", "review-coach", "coach");

/** Far over the server's limit, and too much to send just to be told so. */
const HOPELESS_BYTES = 5_000_000;

/** @type {import("../lib/types.js").Show} */
export async function show(root, [code, round]) {
  render(root, waiting());
  if (!code) return offerFile(root);
  return code === "mine" ? showOwn(root, round) : showTable(root, code, round);
}

/** @param {HTMLElement} root @param {string} id */
async function showOwn(root, id) {
  const { record, seat } = await (await import("../bakers/games.js")).recordOf(id);
  const back = button(t("bakers.games"), { icon: "back", href: "#/baker/games" });
  return view(root, record, seat, back);
}

/** @param {HTMLElement} root @param {string} code @param {string} round */
async function showTable(root, code, round) {
  let token = tokenFor(code.toUpperCase());
  /** @type {TableDoc} */
  const table = await api(`api/tables/${code}`, { token }).catch(() => {
    // A cancelled token is no reason to refuse what any spectator may see.
    token = null;
    return api(`api/tables/${code}`);
  });
  // During a rematch, the last game is the one before.
  const last = Math.max(table.round - Number(table.status === "playing"), 1);
  const wanted = Number(round) || last;
  const record = await (await send(`api/tables/${code}/record?round=${wanted}`, { token })).blob();
  if (root.isConnected) rememberPlace("review", table.code, wanted);
  // Whoever sat down after the end did not play.
  const own = table.lineup
    ? table.lineup[table.seat ?? -1]?.name
    : table.players[table.you?.seats[0] ?? -1]?.name;
  const back = { icon: /** @type {const} */ ("people"), href: `#/t/${table.code}` };
  const pictures = tablePictures(() => {});
  if (root.isConnected) await pictures.follow(table);
  const leave = await view(root, record, own, button(t("learn.review.to_table"), back));
  return () => {
    leave?.();
    pictures.stop();
  };
}

/**
 * @param {HTMLElement} root
 * @param {Blob} record
 * @param {string | number | undefined} own The reader's seat, or their name at that table.
 * @param {Sketch} wayOut
 * @returns {Promise<Leave | undefined>}
 */
async function view(root, record, own, wayOut) {
  const replay = await stepsOf(record);
  const [createBoard, { openHand }] = await Promise.all([
    loadBoard(replay.game),
    import(`../${folderOf(replay.game)}/open-hand.js`),
  ]);
  if (!root.isConnected) return;
  const seat = typeof own === "number" ? own : own ? replay.names.indexOf(own) : -1;
  const asking = { analyse: analyse.bind(null, record), retry: retry.bind(null, record), playOn };
  const id = JSON.stringify([location.hash, record.size, seat, replay.steps.at(-1)?.scores]);
  const parts = { id, createBoard, openHand, wayOut, ...asking };
  const viewer = new Viewer(root, replay, seat < 0 ? null : seat, parts);
  return () => viewer.destroy();
}

/** @param {HTMLElement} root @returns {Leave} */
function offerFile(root) {
  /** @type {Leave | undefined} */
  let close;
  const another = () => {
    close?.();
    close = undefined;
    keepFile(null);
    draw();
    focusOn(root, "input");
  };

  /** @param {Blob | undefined} file */
  async function open(file) {
    if (!file) return;
    if (file.size > HOPELESS_BYTES) return draw(t("learn.error.too_large"));
    draw("", true);
    try {
      const wayOut = button(t("learn.review.another"), { icon: "upload", onclick: another });
      close?.();
      close = await view(root, file, settings.name, wayOut);
      if (close) await keepFile(file);
      focusOn(root, "h1");
    } catch (error) {
      const { status, message } = /** @type {ApiError} */ (error);
      draw(status === 413 ? t("learn.error.too_large") : message);
      whenBack(error, () => root.isConnected && !close && draw());
    }
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function chosen({ currentTarget: input }) {
    const file = input.files?.[0];
    // Emptied, so that the same file can be chosen again once it is mended.
    input.value = "";
    open(file);
  }

  function draw(problem = "", busy = false) {
    setTitle(t("page.extra.review"));
    setLook();
    const input = h("input", { type: "file", accept: ".json,application/json", onchange: chosen });
    render(
      root,
      pageBar(t("page.extra.review")),
      h(
        "div",
        { class: "page" },
        h(
          "section",
          { class: "panel review-offer" },
          art("frenemy/animal-otter"),
          h("h2", null, t("learn.review.offer")),
          h("p", null, t("learn.review.offer.text")),
          h(
            "label",
            { class: "btn primary big" },
            busy ? t("learn.review.opening") : t("learn.review.pick"),
            input,
          ),
          h("p", { class: [problem && "notice bad"], role: "alert" }, problem),
          h("p", { class: "muted" }, t("learn.review.offer.help", { button: t("page.record") })),
        ),
      ),
    );
  }

  root.classList.add("review-drop");
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  draw();
  open(keptFile());
  return () => close?.();
}
