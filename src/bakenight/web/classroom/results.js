/** What the class's answers add up to, for all of it or for one child. Either page prints. */

import { heatMap, legend } from "../arithmetic/heat-map.js";
import { levelName } from "../arithmetic/levels.js";
import {
  childReport,
  columnsOf,
  panel,
  squares,
  total,
  trend,
  weakSpots,
} from "../arithmetic/report.js";
import { dayText, sumText } from "../arithmetic/sums.js";
import { toast } from "../lib/announce.js";
import { send, whenBack } from "../lib/api.js";
import { button, segments } from "../lib/controls.js";
import { download, h, make, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { warning } from "./common.js";
import { openSittings, UNCLAIMED } from "./sittings.js";

/** @import { Split } from "../arithmetic/report.js" */
/** @import { CheckReport, Report } from "../lib/wire.js" */
/** @import { Tab, TeacherFeed } from "./types.js" */

const SPLITS = /** @type {Split[]} */ (["operations", "kinds", "weeks"]);
const PERIODS = [1, 4, 12, 0];
const PATIENCE_MS = 120_000;

/**
 * @param {TeacherFeed} feed
 * @param {string[]} rest A pupil's id, for that child's page.
 * @returns {Tab}
 */
export function createResults(feed, [child]) {
  const { code } = feed.doc;
  const asking = { token: feed.token, patience: PATIENCE_MS };
  let weeks = 0;
  /** @type {Split} */
  let split = "operations";
  /** @type {Report | null} */
  let report = null;
  /** @type {CheckReport[]} */
  let checks = [];
  let unclaimed = false;
  let problem = "";
  /** Kept, since the class changes with every answer during a lesson and this does not. */
  const drawn = make(h(".page.wide.results"));

  async function load() {
    const asked = weeks;
    const query = new URLSearchParams({
      ...(child && { pupil: child }),
      ...(weeks && { weeks: `${weeks}` }),
    });
    try {
      const paths = [`report?${query}`, "checks", `pupils/${UNCLAIMED}/sittings`];
      const [found, checked, stray] = await Promise.all(paths.map((p) => feed.get(p, PATIENCE_MS)));
      [checks, unclaimed] = [checked.checks, stray.sittings.length > 0];
      if (asked === weeks) [report, problem] = [found, ""];
    } catch (error) {
      problem = /** @type {Error} */ (error).message;
      whenBack(error, () => drawn.isConnected && load());
    }
    draw();
  }

  async function saveSheet() {
    try {
      const sheet = await send(`${feed.path}/results.csv`, asking);
      download(`${feed.doc.name} ${report?.date ?? code}.csv`, await sheet.blob());
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Report} report */
  function wholeClass(report) {
    return h(
      ".report.stack",
      null,
      total(report),
      report.tally[1] > 0 && [
        weakSpots(report, t("classes.results.teach")),
        h(".maps", null, byPupil(report), trend(report), squares(report)),
      ],
    );
  }

  /** @param {Report} report */
  function byPupil(report) {
    const columns = columnsOf(report.pupils, split);
    const rows = report.pupils.map((pupil) => ({
      head: h("a", { href: `#/class/${code}/results/${pupil.id}` }, pupil.name),
      cells: [
        { tally: pupil.tally },
        { seconds: pupil.seconds },
        ...columns.map(([key]) => ({ tally: pupil[split][key] })),
      ],
    }));
    const heads = [
      t("classes.results.pupil"),
      t("classes.results.all"),
      t("classes.results.speed"),
      ...columns.map(([, head]) => head),
    ];
    const title = t("classes.results.by_pupil");
    return panel(
      title,
      segments(t("classes.results.split"), {
        name: "split",
        value: split,
        options: SPLITS.map((way) => [way, t(`sums.report.${way}`)]),
        onchange: (way) => {
          split = way;
          draw();
        },
      }),
      heatMap(title, heads, rows, report.enough.tally),
      legend(report.enough.tally),
    );
  }

  /** @param {number} id */
  async function mend(id) {
    const pupil = feed.doc.pupils.find((each) => each.id === id);
    await openSittings(feed, id, pupil?.name ?? t("classes.sittings"));
    await load();
  }

  function draw() {
    const tools = h(
      ".row.spread.tools",
      null,
      segments(t("classes.results.period"), {
        name: "weeks",
        value: weeks,
        options: PERIODS.map((count) => [
          count,
          t(count ? "classes.results.last" : "classes.results.ever", { count }),
        ]),
        onchange: (count) => {
          weeks = count;
          load();
        },
      }),
      h(
        ".row",
        null,
        child &&
          button(t("classes.results.back"), { icon: "back", href: `#/class/${code}/results` }),
        child && button(t("classes.sittings"), { onclick: () => mend(Number(child)) }),
        button(t("classes.print"), { onclick: () => print() }),
        !child && button(t("classes.results.csv"), { icon: "download", onclick: saveSheet }),
      ),
    );
    render(
      drawn,
      tools,
      warning(problem),
      unclaimed &&
        h(
          ".notice.row.tools",
          null,
          h("p", null, t("classes.sittings.unclaimed")),
          button(t("classes.sittings.look"), { onclick: () => mend(UNCLAIMED) }),
        ),
      report && [
        heading(report, Boolean(child), weeks),
        (child ? childReport : wholeClass)(report),
        checkScores(checks, report),
      ],
    );
  }

  draw();
  load();
  return () => drawn;
}

/** The oldest rehearsal first, so that it reads as progress. @param {CheckReport[]} checks @param {Report} report */
function checkScores(checks, { pupils }) {
  const taken = checks
    .filter((check) => check.pupils.some(({ id }) => pupils.some((pupil) => pupil.id === id)))
    .reverse();
  if (!taken.length) return null;
  /** @param {CheckReport} check @param {number} id */
  const scoreIn = (check, id) => check.pupils.find((score) => score.id === id);
  const days = taken.map(({ date }) => dayText(date, { day: "numeric", month: "short" }));
  const sat = pupils.filter(({ id }) => taken.some((check) => scoreIn(check, id)));
  const rows = sat.map(({ id, name }) => ({
    head: name,
    cells: taken.map((check) => ({ tally: scoreIn(check, id)?.tally })),
  }));
  const missed =
    (pupils.length === 1 && scoreIn(taken[taken.length - 1], pupils[0].id)?.missed) || [];
  const title = t("classes.check");
  return h(
    ".report",
    null,
    panel(
      title,
      heatMap(title, [t("classes.results.pupil"), ...days], rows, 1),
      missed.length > 0 &&
        h("p", null, t("classes.check.missed", { sums: missed.map(sumText).join(", ") })),
      h("p.muted", null, t("classes.check.apart")),
    ),
  );
}

/** @param {Report} report @param {boolean} isChild @param {number} weeks */
function heading({ name, date, pupils }, isChild, weeks) {
  const period = t(weeks ? "classes.results.last" : "classes.results.ever", { count: weeks });
  const about = [...(isChild ? [name, levelName(pupils[0].level)] : []), period, dayText(date)];
  return h(
    "header.stack.summary",
    null,
    h("h2", null, isChild ? pupils[0].name : name),
    h("p.muted", null, about.join(" · ")),
  );
}
