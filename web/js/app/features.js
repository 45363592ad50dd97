// The features that web/site.json lists, and what each may add to the site.

import { site } from "../api/site.js";
import { lazy } from "../ui/loading.js";

/**
 * @typedef {import("../ui/dom.js").Child} Child
 *
 * A section of the site. It is a tab in the frame of the other pages, and an item in the table's menu.
 * @typedef {object} Tab
 * @property {string} name what the feature's pages give to `mountShell`
 * @property {string} label short enough for a phone's bar
 * @property {string} [title] for the menu, if that has a longer name for it
 * @property {string} icon
 * @property {string} path
 * @property {string | false} [news] what is waiting there
 *
 * A way to play with other people, in the "Together" dialog.
 * @typedef {object} Way
 * @property {string} label
 * @property {string} note
 * @property {string} icon
 * @property {() => unknown} run
 * @property {string} [name] what the pages that it leads to give to `mountShell`
 *
 * A game that "Live now" may put on its featured board.
 * @typedef {object} OnShow
 * @property {string} id
 * @property {number} sets
 * @property {number} moves
 * @property {string} path the page for watching it
 * @property {string} invitation the label of the link to that page
 */

/**
 * The default export of `features/NAME/feature.js`. Every page loads that file, so it imports
 * little and leaves the rest to `lazy`.
 * @typedef {object} Feature
 * @property {(page: import("./play/page.js").PlayPage) => void} [attach] adds to the play page
 * @property {() => Tab} [tab]
 * @property {() => (Way | false)[]} [ways] those that need no game on the table
 * @property {(root: HTMLElement, signal: AbortSignal) => unknown} [onEveryPage] once it is mounted
 * @property {(current: string, header: HTMLElement) => void} [inShell] adds to the frame of a page
 * @property {() => {label: string, icon: string, run: () => unknown}[]} [profileItems]
 * @property {(signal: AbortSignal, offer: (games: OnShow[]) => void) => Promise<Child>}
 *   [gallerySection] it calls `offer` whenever it has looked at what is on
 * @property {(snapshot: import("../api/protocol.js").Snapshot) => Promise<Child>} [replaySharing]
 *   goes in the dialog that shares a replay
 */

/** @type {Map<string, Feature>} */
const loaded = new Map();
/** @type {Map<string, Promise<Feature>>} */
const requests = new Map();

/** Those that have loaded, in the order of web/site.json. */
export const features = () => site.features.flatMap((name) => loaded.get(name) ?? []);

export const tabs = () => features().flatMap((feature) => feature.tab?.() ?? []);

export const ways = () =>
  features().flatMap((feature) => feature.ways?.().flatMap((way) => way || []) ?? []);

/** @param {string} name */
export function loadFeature(name) {
  const request =
    requests.get(name) ??
    // eslint-disable-next-line spider/imports -- the one place where the core loads a feature
    lazy(() => import(`../features/${name}/feature.js`), name)
      .then((module) => (loaded.set(name, module.default), module.default))
      .finally(() => requests.delete(name));
  requests.set(name, request);
  return request;
}

/** A page goes on without a feature that fails to load. */
export const loadFeatures = () => Promise.allSettled(site.features.map(loadFeature));
