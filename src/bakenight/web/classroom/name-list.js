/** A box for pasting or uploading a list of names, which shows how it was read. */

import { ApiError, api, whenBack } from "../lib/api.js";
import { button, disclosure, toggle } from "../lib/controls.js";
import { h, make, render } from "../lib/dom.js";
import { encodingChoice } from "../lib/encodings.js";
import { list, message, t } from "../lib/i18n.js";
import { needStyles } from "../lib/preload.js";
import { warning } from "./common.js";
import { CORRECTIONS, registerGrid, showNameColumns } from "./register-grid.js";

/** @import { ClassList } from "../lib/wire.js" */
/** @import { Correct, Corrections } from "./register-grid.js" */

needStyles(import.meta.url, "name-list");

const TYPING_MS = 400;

/** @param {{code: string, token: string | null}} [ofClass] The class that the names are for. */
export function createNameList(ofClass) {
  const element = make(h(".stack.name-list"));
  /** @type {string | File} */
  let source = "";
  /** @type {Corrections} */
  let chosen = {};
  /** @type {ClassList | null} */
  let found = null;
  /** The answer for the present source and corrections, once asked for. */
  let asking = /** @type {Promise<void> | null} */ (null);
  let problem = /** @type {Error | null} */ (null);
  /** The grid is open for a file or a doubt, and then stays open through the corrections. */
  let checking = false;
  let confirmed = false;
  let reminded = false;
  let timer = 0;

  /** The names to add. Rejects, and shows why, if they cannot be read or are still in doubt. */
  async function read() {
    if (problem) asking = null;
    for (let awaited; awaited !== ask(); await awaited) awaited = ask();
    if (problem) throw problem;
    if (!found?.doubts.length || confirmed) return found?.new ?? [];
    reminded = true;
    draw();
    element.querySelector(".confirming")?.scrollIntoView({ block: "center" });
    throw new Error(t("registers.confirm.first"));
  }

  function ask() {
    clearTimeout(timer);
    if (asking) return asking;
    /** @type {(answer: ClassList | null, error: Error | null) => void} */
    const settle = (answer, error) => {
      if (asking !== mine) return;
      [found, problem] = [answer, error];
      const opens = !checking && Boolean(answer?.doubts.length || source instanceof File);
      checking ||= opens;
      draw();
      if (opens) showNameColumns(element);
      whenBack(error, () => asking === mine && reread());
    };
    const mine = request().then(
      (answer) => settle(answer, null),
      (error) => settle(null, error),
    );
    asking = mine;
    return mine;
  }

  /** @returns {Promise<ClassList | null>} */
  async function request() {
    if (typeof source === "string" && !source.trim()) return null;
    const [kind, body] = typeof source === "string" ? ["text", { text: source }] : ["file", source];
    const root = ofClass ? `api/classes/${ofClass.code}` : "api";
    const query = new URLSearchParams(Object.entries(chosen).map(([key, v]) => [key, String(v)]));
    return api(`${root}/class-lists/${kind}?${query}`, { body, token: ofClass?.token });
  }

  function reread() {
    asking = null;
    return ask();
  }

  /** @param {string | File} next */
  function take(next) {
    [source, chosen, asking] = [next, {}, null];
    checking = confirmed = reminded = false;
  }

  /** @type {Correct} */
  function correct(what, value) {
    for (const later of CORRECTIONS.slice(CORRECTIONS.indexOf(what))) {
      if (what !== "columns" || later === what) delete chosen[later];
    }
    if (what !== "encoding" || value) chosen[what] = value;
    if (what === "rows" && found) {
      // A second tap may come before the answer to this one.
      const lines = String(value).split(",");
      for (const row of found.grid.rows) row.pupil = lines.includes(String(row.line));
      draw();
    }
    return reread();
  }

  function clear() {
    take("");
    [found, problem] = [null, null];
    draw();
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function upload({ currentTarget: input }) {
    const [file] = input.files ?? [];
    if (!file) return;
    clear();
    take(file);
    ask();
    draw();
    input.value = "";
  }

  /** @param {{currentTarget: HTMLTextAreaElement}} event */
  function typed({ currentTarget }) {
    take(currentTarget.value);
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_MS);
  }

  function draw() {
    const box = { name: "pupils", rows: 6, value: source, spellcheck: "false", oninput: typed };
    const choose = () => element.querySelector("input")?.click();
    const unreadable = problem instanceof ApiError && problem.body.params?.reason === "encoding";
    render(
      element,
      typeof source === "string" &&
        h(
          "label.field",
          null,
          h("span", null, t("registers.names")),
          h("textarea.input", { ...box, placeholder: t("registers.example") }),
        ),
      h(
        ".row",
        null,
        h("input", { type: "file", hidden: true, onchange: upload }),
        button(t("registers.upload"), { icon: "upload", onclick: choose }),
        typeof source !== "string" && [
          h("b.file-name", null, source.name),
          button(t("registers.remove"), { kind: "quiet", onclick: clear }),
        ],
      ),
      warning(problem?.message ?? ""),
      unreadable && encodingChoice(chosen.encoding, (name) => correct("encoding", name)),
      found && reading(found),
    );
  }

  /** @param {ClassList} read */
  function reading({ pupils, doubts, grid, new: added, gone }) {
    const known = pupils.length - added.length;
    const sheet = registerGrid(grid, chosen, correct);
    const confirm = (/** @type {boolean} */ yes) => {
      confirmed = yes;
      draw();
    };
    return [
      doubts.length > 0 &&
        h(
          ".doubts",
          { role: "status" },
          doubts.map((doubt) => h("p", null, message(doubt))),
        ),
      checking && sheet,
      h(
        "p.read-count",
        { role: "status" },
        h("b", null, t(known ? "registers.new" : "registers.count", { count: added.length })),
        known > 0 && [" ", t("registers.known", { count: known })],
      ),
      h(
        "ul.plain.row.read-names",
        null,
        added.map((name) => h("li.chip", null, name)),
      ),
      gone.length > 0 && h("p.gone", null, t("registers.gone", { names: list(gone) })),
      !checking && disclosure(t("registers.check"), sheet),
      doubts.length > 0 &&
        added.length > 0 &&
        h(
          ".confirming",
          null,
          toggle(t("registers.confirm"), {
            name: "confirmed",
            value: confirmed,
            onchange: confirm,
          }),
          reminded && !confirmed && warning(t("registers.confirm.first")),
        ),
    ];
  }

  draw();
  return { element, read, clear };
}
