// A button that repeats while it is held, faster and faster.

const FIRST_WAIT_MS = 450;
const SLOWEST_MS = 280;
const FASTEST_MS = 60;
const SPEEDING_UP = 0.85;

/** @param {HTMLElement} button @param {() => unknown} action @param {AbortSignal} signal */
export function repeatWhileHeld(button, action, signal) {
  let timer = 0;
  let hasRepeated = false;
  const stop = () => clearTimeout(timer);

  /** @param {number} wait before the next time */
  function repeat(wait) {
    if (button.ariaDisabled === "true") return;
    hasRepeated = true;
    timer = setTimeout(() => repeat(Math.max(FASTEST_MS, wait * SPEEDING_UP)), wait);
    action();
  }

  button.addEventListener("pointerdown", (event) => {
    stop();
    hasRepeated = false;
    if (event.button === 0) timer = setTimeout(() => repeat(SLOWEST_MS), FIRST_WAIT_MS);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"])
    button.addEventListener(end, stop);
  // Letting go is a click too, and must not go one move further.
  button.addEventListener(
    "click",
    (event) => event.detail && hasRepeated && event.stopImmediatePropagation(),
    { capture: true },
  );
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", stop, { signal });
  signal.addEventListener("abort", stop);
}
