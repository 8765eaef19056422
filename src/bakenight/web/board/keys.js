// Keyboard play: arrows walk among the controls, and the focus is never dropped by a redraw.

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/** @param {Element} within @returns {HTMLElement[]} */
function controls(within) {
  const all = /** @type {HTMLElement[]} */ ([...within.querySelectorAll("button, input, a[href]")]);
  return all.filter((element) => element.offsetParent !== null);
}

/** @param {HTMLElement} board @param {KeyboardEvent} event */
export function walk(board, event) {
  const step = STEPS.get(event.key);
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  if (sideways && event.target instanceof HTMLInputElement) return;
  const all = controls(board);
  const index = all.indexOf(/** @type {HTMLElement} */ (event.target));
  all.at((index + step) % all.length)?.focus();
  event.preventDefault();
}

/**
 * Focuses where play goes on: the element with the lowest `data-home`, or the board itself.
 * @param {HTMLElement} board
 */
export function focusHome(board) {
  const homes = /** @type {HTMLElement[]} */ ([...board.querySelectorAll("[data-home]")]);
  homes.sort((a, b) => Number(a.dataset.home) - Number(b.dataset.home));
  (homes[0] ?? board).focus({ preventScroll: true });
}

/** @param {HTMLElement} board @param {() => void} redraw */
export function keepingFocus(board, redraw) {
  const held = document.activeElement;
  const ours = held instanceof HTMLElement && board.contains(held);
  redraw();
  if (!ours || document.activeElement === held) return;
  if (held.isConnected) held.focus({ preventScroll: true });
  if (document.activeElement !== held) focusHome(board);
}
