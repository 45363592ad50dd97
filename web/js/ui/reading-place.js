// Where the reader was on a page, so that Back, Forward and a reload return there.

import { recall, remember } from "../player/settings.js";

/**
 * Returns the place at which this entry of the browser's history was left, if it ever was.
 * @template Place
 * @param {() => Place} current is asked when the page is left
 * @param {AbortSignal} signal the page's
 * @returns {Place | null}
 */
export function keepPlace(current, signal) {
  // By the time that a page hears of leaving, `history.state` belongs to the next one.
  const visit = history.state?.visit ?? Math.random().toString(36).slice(2);
  history.replaceState({ ...history.state, visit }, "");
  const save = () => remember(`place.${visit}`, current(), "sessionStorage");
  signal.addEventListener("abort", save);
  addEventListener("pagehide", save, { signal });
  return recall(`place.${visit}`, "sessionStorage");
}
