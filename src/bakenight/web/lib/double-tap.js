/**
 * A second tap, hard on the heels of the first, is a slip. It would do the same thing twice, or
 * land on whatever the first tap brought up. So the spot that was tapped is covered for a moment,
 * by a patch that css/base.css draws.
 *
 * Controls that are meant to be tapped quickly are exempt: those in or with `data-repeats`, and
 * those that a first tap only selects (`aria-pressed`).
 */

const SLIP_MS = 450;
const CONTROLS = "button, a[href], summary";
const EXEMPT = "[data-repeats], [aria-pressed]";

const root = document.documentElement;
let uncovering = 0;

export function guardAgainstDoubleTaps() {
  addEventListener("click", cover, true);
  for (const type of ["mousedown", "click"]) addEventListener(type, swallow, true);
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && isGuarded(event.target)) event.preventDefault();
  });
}

/** @param {EventTarget | null} target */
function isGuarded(target) {
  return target instanceof Element && target.closest(CONTROLS) && !target.closest(EXEMPT);
}

/** @param {MouseEvent} event */
function cover(event) {
  const byKeyboard = event.detail === 0;
  if (byKeyboard || !isGuarded(event.target)) return;
  document.body.style.setProperty("--tapped", `${event.clientX}px ${event.clientY}px`);
  root.toggleAttribute("data-tapped", true);
  clearTimeout(uncovering);
  uncovering = setTimeout(() => root.removeAttribute("data-tapped"), SLIP_MS);
}

/** A tap on the patch must neither move the focus nor close a dialog. @param {Event} event */
function swallow(event) {
  const { target } = event;
  const onPatch = target === document.body || target instanceof HTMLDialogElement;
  if (!onPatch || !root.hasAttribute("data-tapped")) return;
  event.preventDefault();
  event.stopPropagation();
}
