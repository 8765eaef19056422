/** One screen for each address of the form #/name/rest. A screen's code loads when first shown. */

import { ApiError } from "../lib/api.js";
import { closeDialogs } from "../lib/dialog.js";
import { h, make } from "../lib/dom.js";
import { loadWords, t } from "../lib/i18n.js";
import { loadModule } from "../lib/preload.js";
import { focusHeading, problem, setLook, setTitle, unreachable } from "./bar.js";
import { followLesson } from "./my-classes.js";

/** @import { Leave, Show } from "../lib/types.js" */

const AT_A_TABLE = ["edition", "learning"];
/**
 * Each screen's module, the topics of its words and, unless it is `show`, its function.
 * @type {Record<string, [string, string[], string?]>}
 */
const SCREENS = {
  "": ["shell/home.js", []],
  friends: ["shell/home.js", [], "showFriends"],
  t: ["shell/table-screen.js", AT_A_TABLE],
  tv: ["shell/table-screen.js", AT_A_TABLE, "showTelevision"],
  baker: ["bakers/screen.js", []],
  "grown-ups": ["bakers/grown-ups.js", []],
  learn: ["learning/guide.js", ["learning"]],
  puzzles: ["learning/puzzles.js", ["learning"]],
  review: ["learning/review.js", AT_A_TABLE],
  box: ["box/screen.js", ["box", "edition", "learning"]],
  class: ["classroom/teacher.js", ["classroom", "registers", "workbook", "edition"]],
  c: ["classroom/pupil.js", [...AT_A_TABLE, "classroom"]],
  sums: ["classroom/link.js", ["classroom"]],
  lab: ["workshop/screen.js", ["workshop", "edition", "workbook", "learning"]],
  owner: ["owner/screen.js", ["owner"]],
};

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));

/** @type {Leave | undefined} */
let leave;
let visits = 0;

export function startRouter() {
  foldShareLink();
  addEventListener("hashchange", async () => {
    closeDialogs();
    await showScreen();
    scrollTo(0, 0);
    if (document.activeElement === document.body) focusHeading();
  });
  showScreen();
}

export async function showScreen() {
  const visit = ++visits;
  followLesson();
  const [name = "", ...path] = location.hash.replace(/^#\/?/, "").split("/");
  const root = make(h("div", { class: "screen" }));
  try {
    if (!Object.hasOwn(SCREENS, name)) throw new Error(t("page.error.no_page"));
    const [module, topics, entry = "show"] = SCREENS[name];
    const [loaded] = await Promise.all([loadModule(module), loadWords(...topics)]).catch(() => {
      throw new ApiError(0, {});
    });
    /** @type {Show} */
    const show = loaded[entry];
    if (visit !== visits) return;
    replaceScreen(root);
    const cleanUp = (await show(root, path)) ?? undefined;
    if (visit === visits) leave = cleanUp;
    else cleanUp?.();
  } catch (error) {
    const { code, message } = /** @type {ApiError} */ (error);
    if (visit === visits)
      replaceScreen(code === "unreachable" ? unreachable() : make(problem(message)));
  }
}

/** @param {HTMLElement} screen */
function replaceScreen(screen) {
  leave?.();
  leave = undefined;
  setTitle(null);
  setLook();
  main.replaceChildren(screen);
}

/** Turn the share link /t/CODE into #/t/CODE, so that no later link has to load the page again. */
function foldShareLink() {
  const root = new URL(document.baseURI);
  const rest = location.pathname.slice(root.pathname.length);
  document.querySelector("base")?.setAttribute("href", root.href);
  const hash = rest.startsWith("t/") ? `#/${rest}` : location.hash;
  if (rest || location.search) history.replaceState(history.state, "", root.pathname + hash);
}
