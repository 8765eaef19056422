/** The Lab page: change an edition, see what that does, then play it, save it or print it. */

import { announce } from "../lib/announce.js";
import { api, gameInfo, menu } from "../lib/api.js";
import { button, segments, select, textField } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { folderOf, h, loadCss, reducedMotion, render } from "../lib/dom.js";
import { has, t } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";
import { pageBar, setTitle } from "../shell/bar.js";
import { playWithFriends } from "../shell/new-table.js";
import { differences } from "../shell/rules.js";
import { figures, summary } from "./figures.js";
import { openDownload, openPrint, readUpload } from "./files.js";
import { Form, notices } from "./form.js";
import { Tester } from "./tester.js";

/** @import { GameInfo, Params } from "../lib/types.js" */
/** @import { Fields } from "./types.js" */
/** @typedef {{start: string, players: number, edition: Params | null}} Draft */

/**
 * @param {HTMLElement} root
 * @param {string[]} path
 */
export async function show(root, [wanted]) {
  await Promise.all([api("api/lab"), loadCss(new URL("./lab.css", import.meta.url))]);
  const game = gameInfo(wanted || load("lab.game", "") || menu.games[0].id);
  const draft = loadDraft(game);
  const [{ fields }, original] = await Promise.all([
    import(`../${folderOf(game.id)}/lab-form.js`),
    shipped(game, draft.start),
  ]);
  save("lab.game", game.id);
  setTitle(t("page.extra.lab"));
  const screen = new LabScreen(root, game, fields, draft, original);
  screen.changed();
  return () => screen.tester.stop();
}

/**
 * @param {GameInfo} game
 * @returns {Draft}
 */
function loadDraft(game) {
  const draft = { start: "standard", players: 4, edition: null, ...load(`lab.${game.id}`, {}) };
  return game.editions.some(({ id }) => id === draft.start)
    ? draft
    : { ...draft, start: "standard" };
}

/**
 * @param {GameInfo} game
 * @param {string} name
 * @returns {Promise<Params>}
 */
async function shipped(game, name) {
  return (await api(`api/games/${game.id}/rules?edition=${name}`)).edition;
}

/**
 * Whether two editions play alike, whatever their names and the order of their keys.
 * @param {Params} one
 * @param {Params} other
 */
function alike(one, other) {
  /** @type {(key: string, value: any) => unknown} */
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([, entry]) => entry !== 0)
            .sort(),
        )
      : value;
  const [a, b] = [one, other].map((edition) => JSON.stringify({ ...edition, name: "" }, sorted));
  return a === b;
}

class LabScreen {
  tester = new Tester(() => this.draw());
  #said = "";

  /**
   * @param {HTMLElement} root
   * @param {GameInfo} game
   * @param {Fields} fields
   * @param {Draft} draft
   * @param {Params} original
   */
  constructor(root, game, fields, draft, original) {
    this.root = root;
    this.game = game;
    this.fields = fields;
    this.start = draft.start;
    this.players = draft.players;
    this.original = original;
    this.edition = draft.edition ?? this.#copyOfOriginal();
  }

  changed() {
    const { start, players, edition, original } = this;
    save(`lab.${this.game.id}`, { start, players, edition });
    this.tester.test({ original, edition, players });
    this.draw();
  }

  draw() {
    const { problems, checked, run, isFresh } = this.tester;
    const verdict = { problems, cautions: problems.length ? [] : (checked?.cautions ?? []) };
    const form = new Form(this.edition, this.original, verdict, () => this.changed());
    const news = summary(this.tester, !alike(this.edition, this.original));
    if (news !== this.#said && (problems.length || (isFresh && run?.status === "done"))) {
      announce(news);
      this.#said = news;
    }
    render(
      this.root,
      pageBar(t("page.extra.lab")),
      h(
        "div",
        { class: "page lab" },
        h("div", { class: "stack lab-form" }, this.#choices(), this.fields(form), this.#jump(news)),
        this.#results(news),
      ),
    );
  }

  #copyOfOriginal() {
    return { ...structuredClone(this.original), name: t("lab.my_edition") };
  }

  /** @param {string} start */
  async #startFrom(start) {
    if (await this.#mayReplace()) {
      this.original = await shipped(this.game, start);
      this.start = start;
      this.edition = this.#copyOfOriginal();
    }
    this.changed();
  }

  async #mayReplace() {
    const words = {
      title: t("lab.replace"),
      text: t("lab.replace.help"),
      yes: t("lab.replace.yes"),
    };
    return alike(this.edition, this.original) || confirmDialog(words);
  }

  /** @param {HTMLInputElement} input */
  async #upload(input) {
    const file = input.files?.[0];
    const edition = file && (await readUpload(file, this.tester.checked?.edition ?? this.original));
    input.value = "";
    if (!edition) return;
    if (edition.game === this.game.id) {
      this.edition = edition;
      this.changed();
    } else {
      save(`lab.${edition.game}`, { ...loadDraft(gameInfo(edition.game)), edition });
      location.hash = `#/lab/${edition.game}`;
    }
  }

  #choices() {
    const { game } = this;
    const sizes = Array.from({ length: game.max_players + 1 }, (_, size) => size);
    return h(
      "section",
      { class: "panel stack", "aria-label": t("lab.start"), "data-key": "choices" },
      segments(t("lab.game"), {
        name: "game",
        value: game.id,
        options: menu.games.map(({ id }) => [id, t(`game.${id}`)]),
        onchange: (id) => location.replace(`#/lab/${id}`),
      }),
      h(
        "div",
        { class: "lab-pair" },
        select(t("lab.start"), {
          name: "start",
          value: this.start,
          options: game.editions.map(({ id }) => [id, this.#editionName(id)]),
          onchange: (start) => this.#startFrom(start),
        }),
        textField(t("lab.name"), {
          name: "name",
          value: this.edition.name,
          oninput: (/** @type {{currentTarget: HTMLInputElement}} */ event) => {
            this.edition.name = event.currentTarget.value;
            this.changed();
          },
        }),
      ),
      segments(t("lab.players"), {
        name: "players",
        value: this.players,
        options: sizes.slice(game.min_players).map((size) => [size, String(size)]),
        onchange: (players) => {
          this.players = players;
          this.changed();
        },
      }),
      h(
        "div",
        { class: "pair" },
        button(t("lab.upload"), {
          icon: "upload",
          onclick: () =>
            this.root.querySelector("input[type=file]")?.dispatchEvent(new MouseEvent("click")),
        }),
        button(t("lab.reset"), { icon: "undo", onclick: () => this.#startFrom(this.start) }),
        h("input", {
          type: "file",
          hidden: true,
          accept: ".toml,.csv,.tsv,.txt",
          onchange: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
            this.#upload(event.currentTarget),
        }),
      ),
    );
  }

  /** @param {string} id */
  #editionName(id) {
    const name = this.game.editions.find((edition) => edition.id === id)?.name ?? id;
    return has(`page.edition.${id}`) ? t(`page.edition.${id}`) : name;
  }

  /**
   * On a phone the figures lie under the form, so their gist stays in sight.
   * @param {string} news
   */
  #jump(news) {
    const behavior = reducedMotion() ? "auto" : "smooth";
    const onclick = () => this.root.querySelector(".lab-results")?.scrollIntoView({ behavior });
    return h(
      "div",
      { class: ["lab-jump", this.tester.problems.length && "bad"] },
      h("p", null, news),
      button(t("lab.results"), { icon: "down", onclick }),
    );
  }

  /** @param {string} news */
  #results(news) {
    const { checked, problems, isChecked } = this.tester;
    const disabled = !(isChecked && checked) || problems.length > 0;
    /** @param {(ready: import("./types.js").Checked) => unknown} action */
    const when = (action) => ({ disabled, onclick: () => checked && action(checked) });
    const stop = () => {
      this.tester.stop();
      this.draw();
    };
    return h(
      "section",
      { class: "panel stack lab-results", "aria-label": t("lab.results"), tabindex: 0 },
      h("h2", { class: "lab-summary" }, news),
      notices(problems, "bad"),
      h(
        "div",
        { class: "pair" },
        button(t("lab.play"), {
          kind: "primary",
          icon: "play",
          ...when(({ edition, players }) =>
            playWithFriends(this.game.id, { edition, players: players.at(-1) }),
          ),
        }),
        button(t("lab.download"), { icon: "download", ...when(openDownload) }),
        button(t("lab.print"), { icon: "copy", ...when(({ edition }) => openPrint(edition)) }),
      ),
      !problems.length && [
        figures(this.tester, this.#editionName(this.start), stop),
        differences(checked?.differences ?? []),
      ],
    );
  }
}
