// Has the service worker keep the site on this device, and look out for a new release.

import { site, siteUrl } from "../api/site.js";

const CHECK_EVERY_MS = 60 * 60 * 1000;

async function checkForRelease() {
  const script = siteUrl("/service-worker.js");
  const registration = await navigator.serviceWorker.getRegistration(script);
  if (registration?.active?.scriptURL !== new URL(script, location.href).href)
    return void (await navigator.serviceWorker.register(script));
  // The worker then finds out whether something else is served at this address now.
  await registration.update().catch(() => registration.active?.postMessage("update failed"));
}

/** What the operator has chosen, as opposed to what comes with a release. @param {typeof site} each */
const optionsOf = (each) => `${each.name} ${!!each.generated_names} ${"/admin" in each.pages}`;

/** This page came from the old copy, so it has the options of when that was stored. */
async function takeUpNewOptions() {
  const page = await (await fetch(siteUrl("/"))).text();
  const holder = new DOMParser().parseFromString(page, "text/html").getElementById("site");
  /** @type {typeof site} */
  const current = JSON.parse(holder?.textContent ?? "");
  if (optionsOf(current) === optionsOf(site)) return;
  // A game or a dialog is not interrupted. The forms that are opened next must still be right.
  site.generated_names = current.generated_names;
  if (!document.querySelector(".felt, dialog[open]")) location.reload();
}

/** Browsers offer service workers only over HTTPS and on localhost. */
export function keepOfflineCopy() {
  if (!navigator.serviceWorker) return;
  // With no connection or no storage the site works as before, and the next check tries again.
  const check = () => checkForRelease().catch(() => {});
  navigator.serviceWorker.controller?.postMessage(import.meta.url);
  if (navigator.serviceWorker.controller)
    navigator.serviceWorker.addEventListener("controllerchange", () =>
      takeUpNewOptions().catch(() => {}),
    );
  check();
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  setInterval(check, CHECK_EVERY_MS);
}
