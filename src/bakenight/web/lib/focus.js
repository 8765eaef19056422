/** The keyboard's place is never lost, even when the control that had it goes from the page. */

/**
 * Call before a change that may remove the focused control. Unless something else takes the focus
 * straight afterwards, it goes to what is left of the control's surroundings.
 * @returns {() => void} Call after the change.
 */
export function holdFocus() {
  /** @type {HTMLElement[]} */
  const around = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement) {
    if (at instanceof HTMLElement) around.push(at);
  }
  return () => {
    if (around.length && !around[0].isConnected) queueMicrotask(() => rescue(around));
  };
}

/** @param {HTMLElement[]} around From the inside out. */
function rescue(around) {
  const nearest = around.find((element) => element.isConnected);
  if (!nearest || document.activeElement !== document.body) return;
  const start = nearest.querySelector("[data-focus]") ?? nearest.querySelector("h1") ?? nearest;
  if (!(start instanceof HTMLElement)) return;
  if (start.tabIndex < 0) start.tabIndex = -1;
  start.focus({ preventScroll: true });
}
