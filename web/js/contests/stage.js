// One link serves a contest throughout, so its page changes views as the contest goes on.

import { showFailure } from "../app/failure.js";
import { errorText } from "../i18n/errors.js";
import { whoAmI } from "../player/session.js";
import { Crowd } from "../ui/crowd.js";
import { reopenPage, toast } from "../ui/dom.js";
import { loadStyles } from "../ui/loading.js";
import { within } from "../ui/parts.js";
import { wakeLock } from "../ui/wake-lock.js";

/**
 * What each view is given. A view that has something to finish, such as a celebration, calls
 * `linger` with a promise, and is not replaced until that settles.
 * @template Live
 * @typedef {object} Stage
 * @property {HTMLElement} root
 * @property {Live} live
 * @property {Crowd} crowd
 * @property {AbortSignal} signal aborts when another view takes over
 * @property {(until: Promise<unknown>) => void} linger
 */

loadStyles("style.css", import.meta.url);

/** The page is opening anew because its player was deleted or signed out, and must say so. */
let hasLostPlayer = false;

/**
 * @template {import("./live.js").LiveContest<any>} Live
 * @param {HTMLElement} root
 * @param {Live} live
 * @param {(live: Live) => [view: (stage: Stage<Live>) => unknown, subject?: unknown]} viewFor the
 *   view starts afresh when either changes
 * @param {AbortSignal} pageSignal
 */
export async function showViews(root, live, viewFor, pageSignal) {
  const crowd = new Crowd(live, pageSignal);
  /** @type {unknown[]} */
  let shown = [];
  let showing = within(pageSignal);
  let lingering = false;
  const keepAwake = wakeLock(pageSignal);

  /** @param {Promise<unknown>} until */
  function linger(until) {
    lingering = true;
    until.finally(() => ((lingering = false), show()));
  }

  async function show() {
    keepAwake(live.contest.status !== "finished");
    const [view, subject] = viewFor(live);
    if (lingering || pageSignal.aborted || (view === shown[0] && subject === shown[1])) return;
    if (shown.length) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    shown = [view, subject];
    showing.abort();
    const { signal } = (showing = within(pageSignal));
    try {
      await view({ root, live, crowd, signal, linger });
    } catch (error) {
      if (!signal.aborted) showFailure(root, error, signal);
    }
  }

  /** A socket is shut alike when its contest goes and when its player does. */
  async function explainShutting() {
    const me = await whoAmI().catch(() => live.me);
    if (pageSignal.aborted) return;
    hasLostPlayer = !!live.me && me?.id !== live.me.id;
    if (hasLostPlayer) reopenPage();
    else if (live.connection === "gone") toast(errorText("not_found"));
  }

  live.on("change", show, pageSignal);
  live.on("connection", (state) => state === "gone" && explainShutting(), pageSignal);
  addEventListener("signedout", explainShutting, { signal: pageSignal });
  await show();
  if (hasLostPlayer) toast(errorText("unauthenticated"));
  hasLostPlayer = false;
}
