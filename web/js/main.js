// Applies the settings and shows the page that the address names.

import { errorText, sessionWords } from "./i18n/errors.js";
import { language } from "./i18n/index.js";
import { prepare } from "./pages/play/opening.js";
import { playerGone, renewSession, wasReplaced } from "./state/session.js";
import { followOtherTabs, onSettings, recall, settings } from "./state/settings.js";

/**
 * A page fills `root`. When `signal` aborts, it must let go of its sockets, timers and listeners.
 * @typedef {{mount(root: HTMLElement, params: string[], signal: AbortSignal): Promise<void> | void}} Page
 * @typedef {{path: RegExp, load(): Promise<Page>, prepare?(params: string[]): void}} Route
 */

/** The server's list of pages (api/site/routes.py) must match. @type {Route[]} */
const ROUTES = [
  { path: /^\/(?:g\/([^/]+))?$/, load: () => import("./pages/play/index.js"), prepare },
  { path: /^\/g\/([^/]+)\/replay$/, load: () => import("./pages/replay/index.js") },
  { path: /^\/r\/([^/]+)$/, load: () => import("./pages/race/index.js") },
  { path: /^\/daily(?:\/([^/]+))?$/, load: () => import("./pages/daily/index.js") },
  { path: /^\/live$/, load: () => import("./pages/gallery.js") },
  { path: /^\/me$/, load: () => import("./pages/me/index.js") },
  { path: /^\/transfer$/, load: () => import("./pages/me/transfer.js") },
];

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const darkScreen = matchMedia("(prefers-color-scheme: dark)");
let leaving = new AbortController();

function applySettings() {
  const html = document.documentElement;
  const dark = settings.theme === "auto" ? darkScreen.matches : settings.theme === "dark";
  const { back, fourColours, dimLocked } = settings;
  Object.assign(html.dataset, { theme: dark ? "dark" : "light", back, fourColours, dimLocked });
  html.lang = language();
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", dark ? "#091315" : "#0d3f2e");
}

/** Only somebody who has raced lately loads this. @param {AbortSignal} signal */
async function remindOfRaces(signal) {
  if (!recall("race") && !recall("racedAt")) return;
  const reminder = await import("./pages/race/reminder.js");
  if (!signal.aborted) reminder.remindOfRaces(root, signal);
}

async function showPage() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const route = ROUTES.find(({ path }) => path.test(location.pathname)) ?? ROUTES[0];
  const params = route.path.exec(location.pathname)?.slice(1) ?? [];
  // The page's data is asked for while its code is still on the way.
  route.prepare?.(params);
  try {
    const { lazy, toast } = await import("./ui/dom.js");
    const page = await lazy(route.load);
    if (!signal.aborted) await page.mount(root, params, signal);
    if (!signal.aborted && wasReplaced()) toast(sessionWords.replaced);
  } catch (error) {
    const { showFailure } = await import("./pages/failure.js");
    if (!signal.aborted) showFailure(root, error, signal);
  }
  remindOfRaces(signal).catch(() => {});
}

onSettings(() => {
  const before = document.documentElement.lang;
  applySettings();
  if (language() !== before) showPage();
});
darkScreen.addEventListener("change", applySettings);
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showPage();
});
addEventListener("signedout", async () => {
  const { toast } = await import("./ui/dom.js");
  toast(errorText(playerGone()));
});
followOtherTabs();
applySettings();
const shown = showPage();
shown.then(renewSession);
// By the time that a lost connection has to be reported, it is too late to fetch the code for it.
shown.then(() => import("./pages/failure.js").catch(() => {}));
