/** The Lab page: change an edition, see what that does, then play it, save it or print it. */

import { announce } from "../lib/announce.js";
import { api, gameInfo, menu } from "../lib/api.js";
import { button, segments, select, textField } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { folderOf, h, reducedMotion, render } from "../lib/dom.js";
import { has, t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { needsServer, offers } from "../lib/needs-server.js";
import { onOurEditions } from "../lib/our-editions.js";
import { showOwnPictures } from "../lib/own-pictures.js";
import { needStyles } from "../lib/preload.js";
import { load, onSavedElsewhere, save } from "../lib/storage.js";
import { pageBar, setTitle } from "../shell/bar.js";
import { playWithFriends } from "../shell/new-table.js";
import { differences } from "../shell/rules.js";
import { Draft } from "./draft.js";
import { figures, summary } from "./figures.js";
import { openDownload, openPrint } from "./files.js";
import { Form, notices } from "./form.js";
import { otherDrafts, ourShelf, saveAsOurs } from "./ours.js";
import { Tester } from "./tester.js";
import { readUpload } from "./upload.js";

/** @import { Sketch } from "../lib/dom.js" */
/** @import { Params } from "../lib/types.js" */
/** @import { Checked, Fields } from "./types.js" */

needStyles(import.meta.url, "lab", "face");

/** What to say of a file for the other game, once its form is open. @type {(() => void) | null} */
let uploadNews = null;

/**
 * @param {HTMLElement} root
 * @param {string[]} path
 */
export async function show(root, [wanted]) {
  if (offers("figures")) await api("api/lab");
  const game = gameInfo(wanted || load("lab.game", "") || menu.games[0].id);
  const [{ fields }, draft] = await Promise.all([
    import(`../${folderOf(game.id)}/lab-form.js`),
    Draft.open(game),
  ]);
  save("lab.game", game.id);
  setTitle(t("page.extra.lab"));
  const screen = new LabScreen(root, fields, draft);
  screen.test();
  const listening = [
    onOurEditions(() => screen.draw()),
    onSavedElsewhere(draft.kept.latestName, () => {
      draft.kept.guard();
      screen.draw();
    }),
  ];
  uploadNews?.();
  uploadNews = null;
  return () => {
    for (const stop of listening) stop();
    screen.tester.stop();
    showOwnPictures();
  };
}

/** @param {Draft} draft */
async function mayReplace(draft) {
  const text = t("lab.replace.help", {
    name: draft.now.edition.name,
    game: t(`game.${draft.game.id}`),
  });
  const words = { title: t("lab.replace"), text, yes: t("lab.replace.yes") };
  return !draft.isUnsaved || confirmDialog(words);
}

class LabScreen {
  tester = new Tester(() => this.draw());
  #said = "";

  /**
   * @param {HTMLElement} root
   * @param {Fields} fields
   * @param {Draft} draft
   */
  constructor(root, fields, draft) {
    this.root = root;
    this.game = draft.game;
    this.fields = fields;
    this.draft = draft;
  }

  changed() {
    this.draft.keep();
    this.test();
  }

  test() {
    const { original, edition } = this.draft.now;
    this.tester.test({ original: original.edition, edition, players: this.draft.players });
    this.draw();
  }

  draw() {
    const { problems, checked, run, isFresh } = this.tester;
    const { original } = this.draft.now;
    showOwnPictures(checked?.edition.pictures);
    // The original's faces stand in for cards that the edition has none of.
    const known = { ...(checked ?? original), faces: { ...original.faces, ...checked?.faces } };
    const form = new Form(this.draft, known, problems, () => this.changed());
    const news = summary(this.tester, this.draft.isChanged);
    if (news !== this.#said && (problems.length || (isFresh && run?.status === "done"))) {
      announce(news);
      this.#said = news;
    }
    const ours = [
      otherDrafts(this.draft, () => this.test()),
      ourShelf(this.game.id, (edition) => this.#open(edition)),
    ];
    render(
      this.root,
      pageBar(t("page.extra.lab")),
      h(
        ".page.lab",
        null,
        h(".stack.lab-form", null, this.#choices(), ours, this.fields(form), this.#strip(news)),
        this.#results(news),
      ),
    );
  }

  /** @param {string} start */
  async #startFrom(start) {
    if (!(await mayReplace(this.draft))) return this.draw();
    await this.draft.startFrom(start);
    this.changed();
  }

  /** @param {Params} edition */
  async #open(edition) {
    if (!(await mayReplace(this.draft))) return;
    this.draft.replace(edition);
    this.changed();
  }

  /** @param {HTMLInputElement} input */
  async #upload(input) {
    const file = input.files?.[0];
    const base = (this.tester.checked ?? this.draft.now.original).edition;
    const read = file && (await readUpload(file, base));
    input.value = "";
    if (!read) return;
    const { game } = read.edition;
    const draft = game === this.game.id ? this.draft : await Draft.open(gameInfo(game));
    if (!(await mayReplace(draft))) return;
    draft.replace(read.edition);
    if (draft === this.draft) {
      this.changed();
      read.tell();
    } else {
      draft.keep();
      uploadNews = read.tell;
      location.hash = `#/lab/${game}`;
    }
  }

  #choices() {
    const { game, draft } = this;
    const sizes = Array.from({ length: game.max_players + 1 }, (_, size) => size);
    return h(
      "section",
      { class: "panel stack", "aria-label": t("lab.start"), "data-key": "choices" },
      segments(t("lab.game"), {
        name: "game",
        value: game.id,
        options: menu.games.map(({ id }) => [id, t(`game.${id}`)]),
        onchange: (id) => {
          // News of this game would draw it as the chosen one again.
          this.tester.stop();
          location.replace(`#/lab/${id}`);
        },
      }),
      h(
        "div",
        { class: "lab-pair" },
        select(t("lab.start"), {
          name: "start",
          value: draft.now.start,
          options: game.editions.map(({ id }) => [id, this.#editionName(id)]),
          onchange: (start) => this.#startFrom(start),
        }),
        textField(t("lab.name"), {
          name: "name",
          value: draft.now.edition.name,
          oninput: (/** @type {{currentTarget: HTMLInputElement}} */ event) => {
            const name = event.currentTarget.value;
            draft.edit((edition) => Object.assign(edition, { name }), "name");
            this.changed();
          },
        }),
      ),
      segments(t("lab.players"), {
        name: "players",
        value: draft.players,
        options: sizes.slice(game.min_players).map((size) => [size, String(size)]),
        onchange: (players) => {
          draft.players = players;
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
        button(t("lab.reset"), { icon: "undo", onclick: () => this.#startFrom(draft.now.start) }),
        // With `accept`, iOS greys out every file whose type it does not know, such as .toml.
        h("input", {
          type: "file",
          hidden: true,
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
   * @param {Params} edition
   * @param {string} name
   */
  #saved(edition, name) {
    this.draft.replace({ ...edition, name });
    this.changed();
  }

  /**
   * Undo stays in sight, and on a phone, where the figures lie under the form, so does their gist.
   * @param {string} news
   */
  #strip(news) {
    const { draft } = this;
    const behavior = reducedMotion() ? "auto" : "smooth";
    const onclick = () => this.root.querySelector(".lab-results")?.scrollIntoView({ behavior });
    /** @type {(way: "undo" | "redo", can: boolean) => Sketch} */
    const step = (way, can) =>
      iconButton("undo", t(`lab.${way}`), {
        "data-key": way,
        "data-step": way,
        "data-repeats": true,
        disabled: !can,
        onclick: () => {
          draft[way]();
          this.changed();
        },
      });
    return h(
      ".lab-jump",
      { class: [this.tester.problems.length && "bad"] },
      step("undo", draft.canUndo),
      step("redo", draft.canRedo),
      h("button.lab-gist", { onclick }, news, icon("down")),
    );
  }

  /** @param {string} news */
  #results(news) {
    const { checked, problems, isChecked } = this.tester;
    const disabled = !(isChecked && checked) || problems.length > 0;
    /** @param {(ready: Checked) => unknown} action */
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
        button(t("lab.save"), {
          icon: "star",
          ...when(({ spelt_out }) => saveAsOurs(spelt_out, (name) => this.#saved(spelt_out, name))),
        }),
        button(t("lab.download"), { icon: "download", ...when(openDownload) }),
        button(t("lab.print"), { icon: "copy", ...when(({ edition }) => openPrint(edition)) }),
      ),
      !problems.length && [
        !offers("figures") && needsServer("figures"),
        figures(this.tester, this.#editionName(this.draft.now.start), stop),
        differences(checked?.differences ?? []),
      ],
    );
  }
}
