/** The screen at #/c/CODE, or from a card at #/c/CODE/SECRET: joining, the lesson, or practice. */

import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { needsServer, offers } from "../lib/needs-server.js";
import { needStyles } from "../lib/preload.js";
import { pageBar } from "../shell/bar.js";
import { heldCard, heldName, holdName } from "../shell/my-classes.js";
import { readCode } from "../shell/my-tables.js";
import { openCard } from "./card.js";
import { chooseName } from "./join.js";
import { attendLesson } from "./lesson.js";

/** @import { Ticket } from "../shell/my-classes.js" */

needStyles(import.meta.url, "../arithmetic/practice", "common", "pupil");

/** @type {import("../lib/types.js").Show} */
export async function show(root, [typed = "", secret]) {
  if (!offers("classes")) {
    return render(root, pageBar(t("page.extra.class")), h(".page", null, needsServer("classes")));
  }
  const code = readCode(typed);
  let stop = () => {};

  /** @param {() => () => void} start */
  function become(start) {
    stop();
    root.replaceChildren();
    scrollTo(0, 0);
    stop = start();
  }

  /** @param {import("./join.js").Earlier} [earlier] */
  const join = (earlier) => become(() => chooseName(root, code, attend, earlier));

  /** @param {Ticket} ticket */
  function attend(ticket) {
    holdName({ code: ticket.code, token: ticket.token, joinedBy: code });
    become(() => attendLesson(root, ticket, join));
  }

  const held = heldName();
  const card = secret ? { code, token: readCode(secret) } : heldCard();
  // The next child to use a shared tablet must not find the card in its address bar.
  if (secret) history.replaceState(history.state, "", `#/c/${code}`);
  if (!secret && held && [held.code, held.joinedBy].includes(code)) attend(held);
  else if (card?.code === code) become(() => openCard(root, card, attend, join));
  else join();
  return () => stop();
}
