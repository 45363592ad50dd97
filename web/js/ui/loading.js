// Loads scripts and styles on demand, and recovers when that fails.

import { ApiError, failedWith } from "../api/http.js";
import { translationsLoaded } from "../i18n/language.js";
import { recall, remember } from "../player/settings.js";

const RETRY_MS = 3000;
const PROBE_MS = 5000;

/** The server answers, but only a reload can bring a script, and that is left to the player. */
export class ReloadNeeded extends Error {}

/** Null stands for one that failed. @type {Map<string, Promise<unknown> | null>} */
const styleSheets = new Map();

/**
 * Adds a style sheet, once. Call it at the top of the module that needs it, and
 * `lazy` waits for it. (Safari mishandles modules that share a top-level await.)
 * @param {string} name
 * @param {string | URL} [beside] `import.meta.url` for a feature's own; by default, it is in web/css
 */
export function loadStyles(name, beside = new URL("../../css/", import.meta.url)) {
  // eslint-disable-next-line spider/addresses -- a file's name, relative to a module
  const { href } = new URL(name, beside);
  if (styleSheets.get(href)) return;
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = href;
  const settled = new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = () => (link.remove(), styleSheets.set(href, null), resolve(null));
  });
  styleSheets.set(href, settled);
  document.head.append(link);
}

/** Waits for the style sheets, and asks again for those that failed. */
async function stylesLoaded() {
  await Promise.all(styleSheets.values());
  for (const href of styleSheets.keys()) loadStyles(href);
  await Promise.all(styleSheets.values());
}

/** The page is going, so its caller must do and say nothing more. @returns {Promise<never>} */
const reload = () => new Promise(() => location.reload());

/**
 * Imports again what has failed. Many browsers keep a failed import until the page is reloaded;
 * the game and its unsent moves survive that.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {string} reloadedKey marks that this script has had its one reload
 */
async function recover(load, reloadedKey) {
  const release = await fetch(import.meta.url, {
    method: "HEAD",
    cache: "no-store",
    signal: AbortSignal.timeout(PROBE_MS),
  }).catch(() => null);
  // An upgrade has taken this release's files away, and two releases must not mix.
  if (release?.status === 404) return reload();
  if (!release?.ok) throw new ApiError(release ? "unavailable" : "offline");
  try {
    return await load();
  } catch (cause) {
    const inUse = document.querySelector("dialog[open] :is(input, textarea), .dragging");
    if (!inUse && !recall(reloadedKey, "sessionStorage")) {
      remember(reloadedKey, true, "sessionStorage");
      // Without storage, nothing would stop the reloads.
      if (recall(reloadedKey, "sessionStorage")) return reload();
    }
    throw new ReloadNeeded(`${cause}`, { cause });
  }
}

/**
 * Loads a module, its styles and its words on demand.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {string} name of the script, unless the function's text gives it
 */
export async function lazy(load, name = `${load}`) {
  const reloadedKey = `reloaded.${name}`;
  const module = await load().catch(() => recover(load, reloadedKey));
  remember(reloadedKey, null, "sessionStorage");
  await Promise.all([stylesLoaded(), translationsLoaded()]);
  return module;
}

/**
 * Loads a module that no press has asked for, waiting out a lost connection.
 * @template Module
 * @param {() => Promise<Module>} load calls `lazy`
 * @param {AbortSignal} signal gives up
 * @returns {Promise<Module | null>} null if it was given up, or needs a reload
 */
export async function keepLoading(load, signal) {
  while (!signal.aborted) {
    try {
      const module = await load();
      return signal.aborted ? null : module;
    } catch (error) {
      if (!failedWith(error, "offline") && !failedWith(error, "unavailable")) break;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return null;
}

/** Waits until what has just been built is on the screen, so that loading more does not delay it. */
export const afterFrame = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
