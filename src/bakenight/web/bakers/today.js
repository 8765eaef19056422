/** The result of today's deal, as text to pass on. It gives away no card. */

import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { copyButton } from "./copy.js";
import { outcome } from "./outcome.js";

/** @import { FinishedGame } from "../lib/wire.js" */

const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {FinishedGame} played */
function resultText(played) {
  const { game, day, players, seat, baked } = played;
  return [
    `${t("page.name")} · ${t(`game.${game}`)} · ${day}`,
    `${(!played.early && MEDALS[players[seat].place - 1]) || "🥄"} ${outcome(played)}`,
    baked.map(({ name }) => (typeof name === "number" ? "🥧" : "🍰")).join(""),
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {FinishedGame} played */
export function openResult(played) {
  const text = resultText(played);
  const field = make(
    h("textarea.input", { readonly: true, rows: 4, "aria-label": t("bakers.share") }),
  );
  field.value = text;
  const share = () => navigator.share({ text }).catch(() => {});
  openDialog({
    title: t("bakers.today"),
    body: [field, h("p.muted", null, t("bakers.today.next"))],
    actions: [
      button(t("page.review"), { icon: "chart", href: `#/review/mine/${played.id}` }),
      "share" in navigator
        ? button(t("bakers.share"), { kind: "primary", icon: "upload", onclick: share })
        : copyButton(field),
    ],
  });
}
