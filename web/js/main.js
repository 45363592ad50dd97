// Applies the settings and shows the page that the address names.

import { currentPath, site } from "./api/site.js";
import { features, loadFeatures } from "./app/features.js";
import { prepare } from "./app/play/opening.js";
import { findPage, importPage } from "./app/routes.js";
import { startSyncing } from "./game/device.js";
import { errorText } from "./i18n/errors.js";
import { language, translationsLoaded } from "./i18n/language.js";
import { applyLooks } from "./player/looks.js";
import { playerGone, renewSession, wasReplaced } from "./player/session.js";
import { followOtherTabs, onSettings } from "./player/settings.js";
// It must hear the tap that leads from any page to a table.
import "./table/double-tap.js";
import { lazy } from "./ui/loading.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

function applySettings() {
  applyLooks();
  document.documentElement.lang = language();
}

async function showPage() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  if (site.locked) return (await lazy(() => import("./app/entry.js"))).showEntry(root);
  const { module, params } = findPage(currentPath());
  const isPlayPage = module === site.pages["/"];
  // The game is asked for while the page's code is still on the way.
  if (isPlayPage) prepare(params);
  try {
    const { toast } = await import("./ui/dom.js");
    // The table does not wait for the features; other pages show their tabs.
    const [page] = await Promise.all([
      lazy(() => importPage(module), module),
      isPlayPage || loadFeatures(),
    ]);
    if (!signal.aborted) await page.mount(root, params, signal);
    if (!signal.aborted && wasReplaced()) toast(errorText("profile_replaced"));
  } catch (error) {
    const { showFailure } = await import("./app/failure.js");
    await translationsLoaded();
    if (!signal.aborted) showFailure(root, error, signal);
  }
  loadFeatures().then(() =>
    features().forEach((each) => signal.aborted || each.onEveryPage?.(root, signal)),
  );
}

onSettings(() => {
  const before = document.documentElement.lang;
  applySettings();
  if (language() !== before) showPage();
});
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showPage();
});
addEventListener("signedout", async () => {
  const { toast } = await import("./ui/dom.js");
  toast(errorText(playerGone()));
});
addEventListener(
  "proxyfault",
  async (event) => {
    const { toast } = await import("./ui/dom.js");
    toast(errorText(/** @type {CustomEvent} */ (event).detail));
  },
  { once: true },
);
// A page from the offline copy, or one that was open when the code changed.
addEventListener("lockedout", () => {
  if (site.locked) return;
  site.locked = true;
  dispatchEvent(new Event("popstate"));
});
followOtherTabs();
startSyncing();
applySettings();
const shown = showPage();
shown.then(() => site.locked || renewSession());
// By the time that a lost connection has to be reported, it is too late to fetch the code for it.
shown.then(() => import("./app/failure.js").catch(() => {}));
// The copy is fetched last, so that it delays nothing that the player is waiting for.
shown
  .then(loadFeatures)
  .then(() => import("./app/offline-copy.js"))
  .then(
    ({ keepOfflineCopy }) => site.locked || keepOfflineCopy(),
    () => {},
  );
