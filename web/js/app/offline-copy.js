// Has the service worker keep the site on this device, and look out for a new release.

import { siteUrl } from "../api/site.js";

const CHECK_EVERY_MS = 60 * 60 * 1000;

async function checkForRelease() {
  const script = siteUrl("/service-worker.js");
  const registration = await navigator.serviceWorker.getRegistration(script);
  if (registration?.active?.scriptURL !== new URL(script, location.href).href)
    return void (await navigator.serviceWorker.register(script));
  await registration.update().catch(async () => {
    // Something else is served at this address now, and the copy would hide it for good.
    if ((await fetch(script, { method: "HEAD" })).status === 404) await registration.unregister();
  });
}

/** Browsers offer service workers only over HTTPS and on localhost. */
export function keepOfflineCopy() {
  if (!navigator.serviceWorker) return;
  // With no connection or no storage the site works as before, and the next check tries again.
  const check = () => checkForRelease().catch(() => {});
  navigator.serviceWorker.controller?.postMessage(import.meta.url);
  check();
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  setInterval(check, CHECK_EVERY_MS);
}
