/** Keeping the screen on. Browsers offer that only over HTTPS and on localhost. */

export function canKeepAwake() {
  return "wakeLock" in navigator;
}

/** Returns what lets the screen sleep again. */
export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}
