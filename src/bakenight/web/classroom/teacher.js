/** The teacher's screen: #/class makes a class, and #/class/CODE/TAB runs one. */

import { panel } from "../arithmetic/report.js";
import { button } from "../lib/controls.js";
import { closeDialogs, openDialog } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { loadWords, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { needsServer, offers } from "../lib/needs-server.js";
import { needStyles } from "../lib/preload.js";
import { pageBar, problem, setLook, setTitle, waiting } from "../shell/bar.js";
import { forgetClass, keepClass, myClasses } from "../shell/my-classes.js";
import { readCode } from "../shell/my-tables.js";
import { createBoard } from "./board.js";
import { Feed } from "./feed.js";
import { createHomework } from "./homework.js";
import { createLinkMaker } from "./link-maker.js";
import { showNewClass } from "./new-class.js";
import { createPaper } from "./paper.js";
import { privacy } from "./privacy.js";
import { createProjector } from "./projector.js";
import { createResults } from "./results.js";
import { createRoll } from "./roll.js";
import { createSetUp } from "./set-up.js";

/** @import { IconName } from "../lib/icons.js" */
/** @import { Tab } from "./types.js" */

needStyles(import.meta.url, "common", "teacher", "projector", "board", "roll", "paper");
needStyles(import.meta.url, "../arithmetic/report", "../arithmetic/practice");

/** @type {Record<string, [IconName, (feed: Feed<any>, rest: string[]) => Tab]>} */
const TABS = {
  projector: ["tv", createProjector],
  board: ["eye", createBoard],
  pupils: ["people", createRoll],
  homework: ["home", createHomework],
  results: ["chart", createResults],
  "set-up": ["rules", createSetUp],
};

/** @type {import("../lib/types.js").Show} */
export async function show(root, [where = "", wanted = "", ...rest]) {
  root.classList.add("classes");
  setLook("classes");
  if (where === "privacy") return render(root, pageBar(t("classes.privacy")), privacy());
  if (!offers("classes")) {
    const parts = [panel(t("classes.link.title"), createLinkMaker()), needsServer("classes")];
    return render(root, pageBar(t("page.extra.class")), h(".page.narrow", null, parts));
  }
  const key = myClasses().find(({ code }) => code === readCode(where));
  if (!key) return showNewClass(root, readCode(where));

  if (wanted === "watch") return watch(root, rest[0], key.token);

  // A laptop that is plugged into the projector must not open on anyone's results.
  const name = Object.hasOwn(TABS, wanted) || wanted === "print" ? wanted : "projector";
  /** @type {Feed<any>} */
  const feed = new Feed(key, draw, name === "projector" ? "/projector" : "");
  /** @type {Tab | null} */
  let tab = null;
  let keptAs = "";

  function draw() {
    if (!key) return;
    if (feed.gone) {
      forgetClass(key.code);
      return render(root, problem(feed.problem?.message ?? ""));
    }
    if (!feed.doc) return render(root, waiting(feed.problem?.message));
    if (keptAs !== feed.doc.name) {
      keptAs = feed.doc.name;
      keepClass({ ...key, ...myClasses().find(({ code }) => code === key.code), name: keptAs });
      setTitle(keptAs);
    }
    tab ??= (TABS[name]?.[1] ?? createPaper)(feed, rest);
    root.dataset.tab = name;
    render(
      root,
      pageBar(feed.doc.name),
      name === "projector"
        ? wayOut(key.code)
        : tabs(key.code, name === "print" ? "homework" : name),
      feed.problem && h("p.notice.bad", { role: "alert" }, t("page.offline")),
      tab(),
    );
  }

  draw();
  return () => feed.close();
}

/** @param {HTMLElement} root @param {string} code A table's. @param {string} token */
async function watch(root, code, token) {
  root.classList.remove("classes");
  setLook();
  const [{ createPlay }, { Table }] = await Promise.all([
    import("../shell/play.js"),
    import("../shell/table.js"),
    loadWords("learning"),
  ]);
  const table = new Table(readCode(code), true, token);
  /** @type {ReturnType<typeof createPlay> | null} */
  let scene = null;
  const stop = () => {
    scene?.destroy();
    scene = null;
    table.close();
  };
  table.subscribe(() => {
    if (table.problem && table.problem.code !== "unreachable") {
      stop();
      render(root, problem(table.problem.message));
    } else if (table.doc) {
      scene ??= createPlay(root, table, () => {});
      scene.draw();
    }
  });
  return stop;
}

/** No single tap puts a child's level or score on the wall. @param {string} code */
function wayOut(code) {
  const elsewhere = { href: `#/class/${code}/board`, target: "_blank", onclick: closeDialogs };
  const onclick = () =>
    openDialog({
      title: t("classes.private"),
      body: [
        h("p", null, t("classes.private.text")),
        tabs(code, "projector"),
        button(t("classes.private.window"), { icon: "copy", ...elsewhere }),
      ],
    });
  return h(
    ".way-out",
    null,
    button(t("classes.private"), { kind: "quiet", icon: "people", onclick }),
  );
}

/** @param {string} code @param {string} current */
function tabs(code, current) {
  const links = Object.entries(TABS).map(([name, [picture]]) =>
    h(
      "a",
      { href: `#/class/${code}/${name}`, "aria-current": name === current ? "page" : null },
      icon(picture),
      h("span", null, t(`classes.tab.${name}`)),
    ),
  );
  return h("nav.class-tabs", { "aria-label": t("classes.tabs") }, links);
}
