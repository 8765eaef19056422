// Animation is an afterimage. The table is always drawn as it is now and takes input at once;
// effects are ghosts on a layer above it, and a tap clears whatever is left of them.

import { h, make, reducedMotion } from "../lib/dom.js";
import { playSound } from "../lib/sound.js";

/** @import { Sketch } from "../lib/dom.js" */

/**
 * @typedef {{at: number, ms: number}} Slot when an effect starts, and how long it lasts
 * @typedef {(place: DOMRect, scale: number, turn?: number) => string} Over a transform to a place
 */

const CRUMBS = 14;
const ARC_STEPS = 12;

/** @param {DOMRect} place */
const centre = (place) => pointIn(place, 0.5, 0.5);

/** @param {DOMRect} place @param {number} across @param {number} down From 0 to 1 inside it. */
export function pointIn({ x, y, width, height }, across, down) {
  return new DOMRect(x + width * across, y + height * down);
}

/** Where each spot that can be seen is. @param {HTMLElement} board */
function placesOn(board) {
  const places = new Map([["board", board.getBoundingClientRect()]]);
  for (const element of board.querySelectorAll("[data-spot]")) {
    const [spot, place] = [
      element.getAttribute("data-spot") ?? "",
      element.getBoundingClientRect(),
    ];
    if (place.width && !places.has(spot)) places.set(spot, place);
  }
  const picked = board.querySelector("[aria-pressed=true][data-card]");
  return picked ? places.set("picked", picked.getBoundingClientRect()) : places;
}

/** @type {Map<string, DOMRect> | null} */
let frozen = null;

export class Effects {
  /** @param {HTMLElement} board whose elements name themselves with `data-spot` */
  constructor(board) {
    this.board = board;
    this.layer = make(h(".effects", { "aria-hidden": true }));
    /** @type {Map<string, DOMRect>} */
    this.earlier = new Map();
    /** What stops each effect that is still going. @type {Set<() => void>} */
    this.endings = new Set();
    /** The last roll laid on each number. @type {Map<HTMLElement, object>} */
    this.rolls = new Map();
  }

  /** True when the player has asked for less motion: only sounds remain. */
  get still() {
    return reducedMotion() || document.hidden;
  }

  clear() {
    for (const end of this.endings) end();
    this.endings.clear();
    this.layer.replaceChildren();
  }

  /** Clears every effect, and notes where things are before the table changes. */
  reset() {
    this.clear();
    this.earlier = placesOn(this.board);
  }

  /**
   * Runs a show with everything measured once, since to measure between changes is slow.
   * @template T
   * @param {() => T} show
   */
  measured(show) {
    frozen = placesOn(this.board);
    try {
      return show();
    } finally {
      frozen = null;
    }
  }

  /** @param {string} spot @returns {HTMLElement | null} */
  element(spot) {
    return this.board.querySelector(`[data-spot="${CSS.escape(spot)}"]`);
  }

  /** Where the first of these spots that can be seen is now. @param {...string} spots */
  now(...spots) {
    const places = frozen ?? placesOn(this.board);
    return spots.map((spot) => places.get(spot)).find(Boolean);
  }

  /** Where the first of these spots was before the update. @param {...string} spots */
  before(...spots) {
    return spots.map((spot) => this.earlier.get(spot)).find(Boolean) ?? this.now(...spots);
  }

  /** @param {() => void} work @param {number} at @param {() => void} [instead] if it is cleared first */
  later(work, at, instead) {
    const end = () => {
      clearTimeout(timer);
      instead?.();
    };
    const timer = setTimeout(() => this.endings.delete(end) && work(), at);
    this.endings.add(end);
  }

  /** @param {Parameters<typeof playSound>[0]} sound @param {number} at */
  sound(sound, at) {
    this.later(() => playSound(sound), at);
  }

  /** Holds back a face's new look until the news lands. @param {string | Element} spot @param {number} at */
  wait(spot, at) {
    const element = typeof spot === "string" ? this.element(spot) : spot;
    if (!element || this.still) return;
    element.toggleAttribute("data-waiting", true);
    const done = () => element.removeAttribute("data-waiting");
    this.later(done, at, done);
  }

  /**
   * @param {Element | null} element
   * @param {Keyframe[]} frames
   * @param {Slot} slot
   * @param {KeyframeAnimationOptions} [options]
   */
  animate(element, frames, { at, ms }, options = {}) {
    if (!element || this.still) return;
    const animation = element.animate(frames, { delay: at, duration: ms, ...options });
    const end = () => animation.cancel();
    this.endings.add(end);
    animation.onfinish = () => {
      this.endings.delete(end);
      if (element.parentNode === this.layer) element.remove();
    };
  }

  /**
   * A ghost is made only when its time comes, so that a move's first frame does not wait for all.
   * @param {Sketch | Element} face
   * @param {Slot} slot
   * @param {(over: Over, ghost: HTMLElement) => Keyframe[]} frames
   * @param {boolean} [waits] It is seen from now, at its first frame.
   */
  #showGhost(face, { at, ms }, frames, waits = false) {
    const origin = frozen?.get("board") ?? this.board.getBoundingClientRect();
    /** @type {Over} */
    const over = (place, scale, turn = 0) => {
      const [x, y] = [centre(place).x - origin.x, centre(place).y - origin.y];
      return `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${turn}deg) scale(${scale})`;
    };
    /** @param {number} delay */
    const appear = (delay) => {
      const ghost = this.layer.appendChild(make(h(".ghost", {}, face)));
      this.animate(ghost, frames(over, ghost), { at: delay, ms }, { fill: "backwards" });
    };
    if (waits || at === 0) appear(at);
    else this.later(() => appear(0), at);
  }

  /**
   * Flies a ghost across the table.
   * @param {Sketch | Element} face
   * @param {DOMRect | undefined} from
   * @param {DOMRect | undefined} to
   * @param {Slot} slot
   * @param {{via?: DOMRect, waits?: boolean}} [options] `via` is where it pauses to be read, and
   *   one that `waits` is seen at its start until it leaves.
   */
  fly(face, from, to, slot, { via, waits = false } = {}) {
    if (!from || !to || this.still) return;
    const easing = "cubic-bezier(.3, 0, .2, 1)";
    /** @type {(over: Over, ghost: HTMLElement) => Keyframe[]} */
    const frames = (over, { offsetWidth, offsetHeight }) => {
      /** @param {DOMRect} place */
      const fit = (place) => Math.min(place.width / offsetWidth, place.height / offsetHeight);
      const pause = via && { transform: over(via, 1.15, -5), opacity: 1, easing };
      const landed = over(to, Math.min(fit(to), 1.6));
      return [
        { transform: over(from, waits ? fit(from) : Math.min(fit(from), 1.6)), opacity: 1, easing },
        ...(pause ? [0.35, 0.7].map((offset) => ({ ...pause, offset })) : []),
        { transform: landed, opacity: 1, offset: 0.94 },
        { transform: landed, opacity: 0 },
      ];
    };
    this.#showGhost(face, slot, frames, waits);
  }

  /**
   * Throws a ghost in an arc, spinning as it goes.
   * @param {Sketch | Element} face
   * @param {DOMRect | undefined} from
   * @param {DOMRect | undefined} to
   * @param {Slot} slot
   * @param {{lift?: number, spin?: number, sizes?: number[]}} [options] `lift` is in pixels, and
   *   `sizes` are at the start, the top and the end.
   */
  toss(face, from, to, slot, { lift = 0, spin = 0, sizes = [1, 1, 1] } = {}) {
    if (!from || !to || this.still) return;
    const [start, end] = [centre(from), centre(to)];
    this.#showGhost(face, slot, (over) =>
      Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
        const share = step / ARC_STEPS;
        const height = 4 * share * (1 - share);
        const x = start.x + (end.x - start.x) * share;
        const y = start.y + (end.y - start.y) * share - lift * height;
        const resting = sizes[share < 0.5 ? 0 : 2];
        const size = resting + (sizes[1] - resting) * height;
        return { transform: over(new DOMRect(x, y), size, spin * share), opacity: +(share < 1) };
      }),
    );
  }

  /**
   * Shows a ghost at a place for a moment, with a bounce.
   * @param {Sketch | Element} face @param {DOMRect | undefined} place @param {Slot} slot
   */
  stamp(face, place, slot) {
    if (!place || this.still) return;
    this.#showGhost(face, slot, (over) => [
      { transform: over(place, 0.2, -20), opacity: 0 },
      { transform: over(place, 1.15, -4), opacity: 1, offset: 0.12 },
      { transform: over(place, 1, -6), opacity: 1, offset: 0.22 },
      { transform: over(place, 1, -6), opacity: 1, offset: 0.85 },
      { transform: over(place, 1.05, -6), opacity: 0 },
    ]);
  }

  /** Throws sprinkles out of a place. @param {DOMRect | undefined} place @param {Slot} slot */
  burst(place, slot) {
    if (!place || this.still) return;
    const reach = Math.max(60, Math.min(place.width, place.height));
    for (let index = 0; index < CRUMBS; index++) {
      const face = h(".sprinkle", { style: { "--tint": `var(--seat-${index % 6})` } });
      const angle = (index / CRUMBS) * 2 * Math.PI;
      const far = reach * (0.6 + 0.25 * (index % 3));
      const [x, y] = [place.x + far * Math.cos(angle), place.y + far * Math.sin(angle)];
      const end = new DOMRect(x, y, place.width, place.height);
      this.#showGhost(face, slot, (over) => [
        { transform: over(place, 0.6), opacity: 1, easing: "ease-out" },
        { transform: over(end, 1, 70 * index), opacity: 1, offset: 0.7 },
        { transform: over(end, 0.4, 80 * index), opacity: 0 },
      ]);
    }
  }

  /**
   * Keeps something new out of sight until its ghost lands.
   * @param {string} spot
   * @param {number} at
   */
  arrive(spot, at) {
    const frames = [
      { opacity: 0, scale: 0.85 },
      { opacity: 1, scale: 1.06, offset: 0.4 },
      { scale: 1 },
    ];
    this.animate(
      this.element(spot),
      frames,
      { at: Math.max(0, at - 40), ms: 220 },
      { fill: "backwards" },
    );
  }

  /** @param {string} spot @param {number} at */
  bump(spot, at) {
    this.animate(this.element(spot), [{ scale: 1 }, { scale: 1.14 }, { scale: 1 }], {
      at,
      ms: 280,
    });
  }

  /** @param {Element | null} element @param {number} [at] */
  shake(element, at = 0) {
    const frames = [0, -6, 5, -3, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
    this.animate(element, frames, { at, ms: 340 }, { composite: "add" });
  }

  /**
   * Rolls a number from one value to another. The element keeps its true text: the style sheet
   * draws `data-rolling` in its place, and can read the same value as `--rolling`.
   * @param {string} spot @param {number} from @param {number} to @param {Slot} slot
   */
  roll(spot, from, to, { at, ms }) {
    const element = this.element(spot);
    if (!element || this.still) return;
    /** @param {number} value */
    const show = (value) => {
      element.dataset.rolling = String(value);
      element.style.setProperty("--rolling", String(value));
    };
    const rest = () => {
      this.rolls.delete(element);
      delete element.dataset.rolling;
      element.style.removeProperty("--rolling");
    };
    if (!("rolling" in element.dataset)) show(from);
    const steps = Math.max(1, Math.min(10, Math.abs(to - from)));
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      this.later(() => show(Math.round(from + (to - from) * share)), at + ms * share);
    }
    this.rolls.set(element, rest);
    this.later(() => this.rolls.get(element) === rest && rest(), at + ms + 20, rest);
  }
}
