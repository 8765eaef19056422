// Keyboard play: arrows walk among the controls, and the focus is never dropped by a redraw.

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/** @param {HTMLElement} element */
const inSight = (element) => element.offsetParent !== null;

export class Keys {
  /**
   * Where the focus was put for want of anywhere better, rather than by the player.
   * @type {Element | null}
   */
  #parked = null;
  #board;

  /** @param {HTMLElement} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {KeyboardEvent} event */
  walk(event) {
    const step = STEPS.get(event.key);
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (sideways && event.target instanceof HTMLInputElement) return;
    const all = this.#find("button, input, a[href]");
    if (!all.length) return;
    event.preventDefault();
    const index = all.indexOf(/** @type {HTMLElement} */ (event.target));
    const start = this.#find("[data-hinted]").at(-1) ?? this.#home();
    if (index < 0 && start !== event.target) start.focus();
    else all.at((index + step) % all.length)?.focus();
    this.#parked = null;
  }

  /** Focuses where play goes on: the element with the lowest `data-home`. */
  focusHome() {
    this.#home().focus({ preventScroll: true });
  }

  /** @param {() => void} redraw @param {boolean} [newTurn] it has just become the player's move */
  keepingFocus(redraw, newTurn = false) {
    const held = document.activeElement;
    const ours = held instanceof HTMLElement && this.#board.contains(held);
    redraw();
    if (!ours) return;
    const lost = document.activeElement !== held || !inSight(held);
    if (!lost && !(newTurn && held === this.#parked)) return;
    this.focusHome();
    this.#parked = document.activeElement;
  }

  #home() {
    const homes = this.#find("[data-home]");
    return homes.sort((a, b) => Number(a.dataset.home) - Number(b.dataset.home))[0] ?? this.#board;
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement[]} */ ([...this.#board.querySelectorAll(selector)]).filter(
      inSight,
    );
  }
}
