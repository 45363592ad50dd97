// Keeps the screen on while there is something to follow without touching it.

/** A forgotten tab must not drain the battery. */
const IDLE_MS = 10 * 60_000;

/**
 * @param {AbortSignal} signal lets the screen sleep
 * @returns {(wanted: boolean) => void} call it whenever something happens: true holds for ten minutes
 */
export function wakeLock(signal) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  let wanted = false;
  let timer = 0;

  /** A browser has no lock without HTTPS. It may refuse one to save power, or until the next tap. */
  function request() {
    /** @type {typeof lock} */
    const asked = navigator.wakeLock?.request("screen").catch(() => {
      if (lock === asked) lock = undefined;
      return null;
    });
    return asked;
  }

  // The browser drops a hidden page's lock.
  function update() {
    if (wanted && !document.hidden && !signal.aborted) {
      lock ??= request();
    } else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  }

  /** @param {boolean} now */
  function want(now) {
    wanted = now;
    clearTimeout(timer);
    if (wanted) timer = setTimeout(() => want(false), IDLE_MS);
    update();
  }

  document.addEventListener("visibilitychange", update, { signal });
  addEventListener("pointerup", update, { signal });
  signal.addEventListener("abort", () => want(false));
  return want;
}
