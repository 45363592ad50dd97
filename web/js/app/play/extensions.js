// Adds to the play page everything that the first move does not need.

import { afterFrame, keepLoading } from "../../ui/loading.js";

/**
 * @typedef {import("./page.js").PlayPage} PlayPage
 * @typedef {() => Promise<{attach?(page: PlayPage): void}>} Extension loads through `lazy`
 */

/**
 * Loads extensions once the table is up, attaches them in order, and keeps trying any that fail.
 * @param {PlayPage} page
 * @param {Extension[]} extensions
 * @returns {() => Promise<unknown>} tries at once those still missing, and gives the first failure
 */
export function extend(page, extensions) {
  const missing = new Set(extensions);
  async function attachMissing() {
    const wanted = [...missing];
    const results = await Promise.allSettled(wanted.map((load) => load()));
    results.forEach((result, i) => {
      if (result.status === "fulfilled" && !page.signal.aborted && missing.delete(wanted[i]))
        result.value.attach?.(page);
    });
    return results.find((result) => result.status === "rejected")?.reason;
  }
  const tableDrawn = afterFrame();
  keepLoading(async () => {
    await tableDrawn;
    const failure = await attachMissing();
    if (failure) throw failure;
  }, page.signal);
  return attachMissing;
}
