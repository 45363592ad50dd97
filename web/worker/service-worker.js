// Keeps one release whole, and opens the site's pages from it without asking the network.
// The server puts `release` before this text, so each release has a worker of its own.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several sites may share an origin, each under its own path.
const CACHE_PREFIX = `spider ${release.base}/ `;
const CACHE = CACHE_PREFIX + release.page;
const PAGES = release.paths.map((path) => RegExp(`^${path.replace(/\{\w+\}/g, "[^/.]+")}$`));

/** `addAll` stores every file or none. */
async function store() {
  const cache = await caches.open(CACHE);
  const requests = [release.page, ...release.files].map((path) => {
    // The browser's own copy of a file with a lasting address may be another release's.
    const mode = path.startsWith("/assets/") ? "default" : "reload";
    return new Request(release.base + path, { priority: "low", cache: mode });
  });
  await cache.addAll(requests);
}

/** @param {string} path */
const stored = (path) => caches.match(release.base + path, { cacheName: CACHE, ignoreVary: true });

/** A page of an earlier release finds its files in that release's cache. @param {string} path */
const storedByAny = (path) => caches.match(release.base + path, { ignoreVary: true });

/** @param {Request} request @returns {Promise<Response | undefined> | null} null if not ours */
function lookUp({ method, url, destination }) {
  if (method !== "GET" || !url.startsWith(worker.registration.scope)) return null;
  const path = new URL(url).pathname.slice(release.base.length);
  if (release.files.includes(path)) return stored(path);
  if (destination === "document")
    return PAGES.some((page) => page.test(path)) ? stored(release.page) : null;
  return path.startsWith("/assets/") ? storedByAny(path) : null;
}

/** Deletes the other releases, unless a page may still be using one. @param {string} sender */
async function deleteOtherReleases(sender) {
  const names = await caches.keys();
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const { scope, installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter(({ url }) => url.startsWith(scope)).length > 1) return;
  if (!release.files.includes(new URL(sender).pathname.slice(release.base.length))) return;
  const others = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * The copy would hide for good whatever answers here in the site's place: another app, or a proxy
 * that wants a sign-in. A server that is only down or out of reach is no such thing.
 */
async function stepAsideIfReplaced() {
  const answer = await fetch(worker.location.href, { redirect: "manual" }).catch(() => null);
  if (!answer) return;
  const isReplaced = answer.ok
    ? !answer.headers.get("Content-Type")?.includes("javascript")
    : answer.type === "opaqueredirect" || [401, 403, 404, 410].includes(answer.status);
  if (!isReplaced) return;
  await worker.registration.unregister();
  const pages = await worker.clients.matchAll({ type: "window" });
  await Promise.allSettled(pages.map((page) => page.navigate(page.url)));
}

worker.addEventListener("install", (event) =>
  event.waitUntil(store().then(() => worker.skipWaiting())),
);

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const found = lookUp(event.request)?.catch(() => undefined);
  if (found) event.respondWith(found.then((response) => response ?? fetch(event.request)));
  // A page can be sent elsewhere only once it has opened.
  if (found && event.request.destination === "document")
    event.waitUntil(worker.clients.get(event.resultingClientId).then(stepAsideIfReplaced));
});

// Each page that opens sends the address of one of its modules, which names its release.
worker.addEventListener("message", (event) => {
  if (event.data === "update failed") return event.waitUntil(stepAsideIfReplaced());
  // A browser that is short of space may have emptied the cache.
  const whole = stored(release.page).then((page) => (page ? undefined : store()));
  return event.waitUntil(whole.then(() => deleteOtherReleases(event.data)));
});
