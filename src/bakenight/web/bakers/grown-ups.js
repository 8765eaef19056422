/** One step away from a child's home page: each baker's progress, and the tools. */

import { menu } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { faceOf } from "../lib/players.js";
import { pageBar, setLook, setTitle } from "../shell/bar.js";
import { addBaker } from "./corner.js";
import { deviceBakers, onBakers } from "./device.js";
import { iconTile, tile } from "./tiles.js";

/** @type {Record<string, import("../lib/icons.js").IconName>} */
const TOOLS = { box: "phone", review: "chart", lab: "flask", class: "learn" };

/** @type {import("../lib/types.js").Show} */
export function show(root) {
  function draw() {
    const bakers = deviceBakers().map(({ id, name, face }) =>
      tile(`#/baker/care/${id}`, faceOf(face), name, t("bakers.care.help")),
    );
    const tools = Object.entries(TOOLS).map(([name, picture]) =>
      iconTile(`#/${name}`, picture, t(`page.extra.${name}`), t(`page.extra.${name}.help`)),
    );
    const days = menu.keeping.table_days;
    render(
      root,
      pageBar(t("bakers.grown_ups")),
      h(
        ".page",
        null,
        h("h2", null, t("bakers.here")),
        h(
          "ul.plain.tiles",
          { key: "bakers" },
          bakers,
          iconTile(addBaker, "plus", t("bakers.new.title"), t("bakers.new.help")),
        ),
        h("h2", null, t("bakers.tools")),
        h("ul.plain.tiles.extras", { key: "tools" }, tools),
        h("p.muted", null, t(days ? "bakers.kept.days" : "bakers.kept", { count: days })),
      ),
    );
  }

  setTitle(t("bakers.grown_ups"));
  setLook("grown-ups");
  draw();
  return onBakers(draw);
}
