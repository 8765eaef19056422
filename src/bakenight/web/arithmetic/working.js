/** For a child who is stuck: the sum as a picture, drawn and spoken a step at a time. */

import { announce, speak, stopSpeaking } from "../lib/announce.js";
import { h, make, render } from "../lib/dom.js";
import { message, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { layOut } from "./layout.js";
import { picture } from "./picture.js";
import { factText } from "./sums.js";

/** @import { Step } from "./layout.js" */

const START_MS = 1200;
const MS_A_LETTER = 90;
const LEAST_MS = 2000;

const playing = /** @type {WeakMap<Step[], HTMLElement>} */ (new WeakMap());

/**
 * It plays by itself, and is the same element for as long as it is given the same `steps`.
 * @param {import("./sums.js").Sum} sum
 * @param {Step[]} steps
 */
export function working(sum, steps) {
  const known = playing.get(steps);
  if (known) return known;
  const element = make(h(".working"));
  playing.set(steps, element);
  const layout = layOut(sum, steps);
  const lines = steps.map((step) => message(step));
  let timer = 0;

  function again() {
    stopSpeaking();
    show(0, speak);
  }

  /** @param {number} reached @param {(text: string) => void} say */
  function show(reached, say) {
    const written = lines
      .slice(0, -1)
      .map((line, n) => h("li", { class: n < reached && "shown" }, line));
    render(
      element,
      h(
        ".sum-line",
        null,
        factText(sum),
        iconButton("speak", t("sums.replay"), { onclick: again }),
      ),
      layout && picture(sum, layout, reached),
      h("ol.plain.working-steps", null, written),
    );
    const line = lines[reached - 1];
    if (line) say(line);
    clearTimeout(timer);
    if (reached === lines.length) return;
    const wait = line ? Math.max(LEAST_MS, MS_A_LETTER * line.length) : START_MS;
    timer = setTimeout(() => element.isConnected && show(reached + 1, say), wait);
  }

  show(0, announce);
  return element;
}
