/** Keeps elements lying over parts of a board, which redraws and rearranges itself. */

export class Pins {
  /** @type {Map<HTMLElement, string | null>} */
  #spots = new Map();
  #root;
  #observers;

  /** @param {HTMLElement} root The board's root. Pinned elements share its containing block. */
  constructor(root) {
    this.#root = root;
    const place = () => this.#place();
    const [resized, redrawn] = [new ResizeObserver(place), new MutationObserver(place)];
    resized.observe(root);
    redrawn.observe(root, { childList: true, subtree: true });
    this.#observers = [resized, redrawn];
    for (const name of ["scroll", "transitionend", "animationend"]) {
      root.addEventListener(name, place, true);
    }
  }

  /** @param {HTMLElement} element @param {string | null} spot A `data-spot`; null hides it. */
  pin(element, spot) {
    this.#spots.set(element, spot);
    this.#place();
  }

  destroy() {
    for (const observer of this.#observers) observer.disconnect();
  }

  #place() {
    const origin = this.#root.getBoundingClientRect();
    for (const [element, spot] of this.#spots) {
      const target = spot && this.#root.querySelector(`[data-spot="${spot}"]`);
      element.hidden = !spot;
      if (!target) continue;
      // A seat's spot is only its portrait.
      const whole = target.closest("[data-seat]") ?? target;
      const { left, top, width } = whole.getBoundingClientRect();
      // A bowl's number hangs below it.
      const parts = [whole, ...whole.querySelectorAll("[data-spot]")];
      const height = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom)) - top;
      const box = { left: left - origin.left, top: top - origin.top, width, height };
      for (const [side, size] of Object.entries(box)) element.style.setProperty(side, `${size}px`);
    }
  }
}
