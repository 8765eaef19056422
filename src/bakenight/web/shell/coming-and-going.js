/** Taking a seat on a device that is already at the table, and leaving one. */

import { button, select } from "../lib/controls.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { playerName } from "../lib/players.js";
import { askName } from "./name-form.js";

/** @import { Table } from "./table.js" */

/** Whose cards a newcomer to a game will play: their own if the name is known, else their pick. */
export class SeatPicker {
  /** @type {number | undefined} */
  #picked;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  get #free() {
    const { players, status } = this.#table.doc;
    return status === "waiting" ? [] : players.filter((player) => player.kind === "open");
  }

  /** @param {string} name */
  #guess(name) {
    const free = this.#free;
    const chosen =
      free.find((player) => player.seat === this.#picked) ??
      free.find((player) => !name.trim().localeCompare(player.name, "en", { sensitivity: "base" }));
    return (free.length === 1 ? free[0] : chosen)?.seat;
  }

  /**
   * @param {string} name
   * @returns {number | undefined} Undefined where any seat will do.
   */
  seatFor(name) {
    const seat = this.#guess(name);
    if (seat === undefined && this.#free.length) throw new Error(t("page.join.pick"));
    return seat;
  }

  /** @param {string} name As typed so far. */
  field(name) {
    const seat = this.#guess(name) ?? -1;
    /** @type {[number, string][]} */
    const options = this.#free.map((player) => [player.seat, playerName(player)]);
    return (
      options.length > 0 &&
      select(t("page.join.take_over"), {
        name: "seat",
        value: seat,
        options: options.length > 1 ? [[-1, t("page.join.choose")], ...options] : options,
        onchange: (chosen) => {
          this.#picked = chosen;
        },
      })
    );
  }
}

/** @param {Table} table */
export function addPlayerHere(table) {
  const picker = new SeatPicker(table);
  askName(
    {
      title: t("page.lobby.add_here"),
      help: table.seats.length ? t("page.lobby.add_here.help") : undefined,
      yes: t("page.join.sit"),
      more: (name) => picker.field(name),
    },
    (name, retry) => table.join({ name, retry, seat: picker.seatFor(name) }),
  );
}

/** @param {Table} table */
export async function leaveTable(table) {
  const words = { title: t("page.leave"), text: t("page.leave.text"), yes: t("page.leave.yes") };
  if (table.seats.length > 1) return askWhoLeaves(table);
  if (await confirmDialog(words)) await table.leave();
}

/** @param {Table} table */
function askWhoLeaves(table) {
  /**
   * @param {string} label
   * @param {() => unknown} leave
   */
  const choice = (label, leave) =>
    button(label, {
      icon: "leave",
      onclick: () => {
        dialog.close();
        leave();
      },
    });
  const each = table.seats.map((seat) =>
    choice(t("page.leave.one", { name: playerName(table.doc.players[seat]) }), () =>
      table.act("leave", { seat }),
    ),
  );
  const all = choice(t("page.leave.all"), () => table.leave());
  const dialog = openDialog({
    title: t("page.leave.who"),
    body: [h("p", {}, t("page.leave.text")), h(".menu", {}, each, all)],
  });
}
